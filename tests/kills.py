"""Kills moot or Neo4j at seeded points of a debate, then checks what was acknowledged."""

import asyncio
import random
import time
from collections import Counter

import moot
from moot import servers
from moot.blocking import run
from moot_graph.managed.neo4j_server import daemon
from processes import FORKS

MOST_TURNS_BETWEEN = 6


def ordeal(settings, question, collection, victims, seed, folder, **options):
    """`victims` are "moot", "neo4j" or "rival": moot while a second process tries to resume too.

    Returns how many debates it took, and how many acknowledged turns were checked.
    """
    chance, left, done = random.Random(seed), list(victims), Counter()

    def opened():
        given = {"collection": collection, "priors": False, **options}
        return run(lambda session: session.open(question, **given), settings).id

    unharmed = opened()
    steps = _finish(settings, unharmed, folder / unharmed)
    while left:
        debate = opened()
        noted = folder / debate
        noted.touch()
        while left and len(_lines(noted)) < len(steps) - 2 * MOST_TURNS_BETWEEN:
            _strike(settings, debate, noted, left.pop(), chance)
        assert _finish(settings, debate, noted) == steps, "a step was lost or doubled"
        done.update(debates=1, acknowledged=len(_lines(noted)))
    return done


def _drive(settings, debate, noted):
    async def drive(session):
        with noted.open("a", buffering=1) as file:
            await session.resume(debate, lambda state: file.write(f"{state.last.hash}\n"))

    try:
        run(drive, settings)
    except moot.MootError:  # another holds the lease, or Neo4j stayed away
        raise SystemExit(1) from None


def _lines(noted):
    return noted.read_text().splitlines()


def _strike(settings, debate, noted, victim, chance):
    goal = len(_lines(noted)) + chance.randint(1, MOST_TURNS_BETWEEN)
    count = 2 if victim == "rival" else 1
    drivers = [FORKS.Process(target=_drive, args=(settings, debate, noted)) for _ in range(count)]
    for driver in drivers:
        driver.start()
    while len(_lines(noted)) < goal:
        assert any(driver.is_alive() for driver in drivers), "no process could go on"
        time.sleep(0.001)
    time.sleep(chance.uniform(0, 0.02))  # into the middle of a call or a commit
    if victim == "neo4j":
        daemon(settings.home).process().kill()
        time.sleep(0.5)  # for the driver to meet the outage
    for driver in drivers:
        driver.kill()
        driver.join()
    servers.neo4j(settings)


def _finish(settings, debate, noted):
    async def stored(session):
        return await asyncio.gather(session.transcript(debate), session.verify(debate))

    _drive(settings, debate, noted)
    turns, report = run(stored, settings)
    acknowledged = _lines(noted)
    assert set(acknowledged) <= {turn.hash for turn in turns}, "an acknowledged turn was lost"
    assert len(set(acknowledged)) == len(acknowledged), "a turn was acknowledged twice"
    assert report.problems == []
    return sorted(turn.key for turn in turns)
