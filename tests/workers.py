"""A real Temporal server, and workers that share nothing with each other but Neo4j."""

import asyncio
import os
import socket
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager

from temporalio.client import Client

from database import SERVICES
from moot import servers
from moot.blocking import run
from moot_graph.managed.neo4j_server import daemon
from processes import FORKS, free_port, until
from serving import served


class TemporalServer:
    """Started as in compose.yaml, but on loopback."""

    def __init__(self, folder):
        self.port = free_port()
        self.address, self.file = f"127.0.0.1:{self.port}", folder / "temporal.db"

    def start(self):
        own = ("--ip=127.0.0.1", f"--port={self.port}", f"--db-filename={self.file}")
        given = [w for w in SERVICES["temporal"]["command"] if not w.startswith(("--ip", "--db"))]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(["temporal", *given, *own], **quiet)
        health = [*SERVICES["temporal"]["healthcheck"]["test"][1:], f"--address={self.address}"]
        until(lambda: subprocess.run(health, **quiet).returncode == 0, 60)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def workflow(self, debate, action):
        """Calls `action` on the handle of the debate's workflow."""

        async def call():
            client = await Client.connect(self.address)
            return await action(client.get_workflow_handle(f"debate-{debate}"))

        return asyncio.run(call())


@contextmanager
def workers(settings, count, folder, *arguments, **more):
    """Each has an empty home, and takes itself for another machine."""
    neo4j = servers.neo4j(settings)
    given = {"neo4j_uri": neo4j.uri, "neo4j_password": neo4j.password, **more}
    given |= settings.model_dump(include={"model_url", "temporal_address", "temporal_queue"})
    variables = {f"MOOT_{name.upper()}": str(value) for name, value in given.items()}
    processes = [
        FORKS.Process(target=_work, args=(folder / f"worker{n}", variables, arguments))
        for n in range(count)
    ]
    try:
        for process in processes:
            process.start()
        yield processes
    finally:
        for process in processes:
            process.kill()
            process.join()


def _work(home, variables, arguments):
    os.environ.update(variables, MOOT_HOME=str(home))
    socket.gethostname = lambda: home.name
    sys.argv = ["moot", "worker", *map(str, arguments)]
    from moot.cli import main

    main()


def ordeal(settings, temporal, collection, debates, folder, **options):
    """Three workers drive the debates, while one of them, Temporal and Neo4j are killed in turn.

    Returns the turns that were stored at each kill, and in the end.
    """

    patience = 120 + 10 * debates

    def hashes():
        rows = api.post("/query", json={"cypher": HASHES, "parameters": {"ids": ids}})
        return set(rows.json()["rows"][0]["hashes"]) if rows.is_success else set()

    def after(share):
        return until(lambda: len(now := hashes()) >= share * debates * len(steps) and now, patience)

    with (
        served(settings, queue=2 * debates) as api,
        workers(settings, 3, folder, serve__workers=min(4, debates // 6)) as [victim, *others],
    ):
        [steps] = _steps(settings, [api.argued(collection, **options)])
        ids = [api.start(collection, **options).json()["id"] for _ in range(debates)]
        seen = {"worker": after(0.2)}
        until(lambda: run(lambda s: _holds(s, "worker0"), settings))
        victim.kill()
        seen["temporal"] = after(0.35)
        temporal.kill()
        time.sleep(3)
        temporal.start()
        seen["neo4j"] = after(0.5)
        daemon(settings.home).process().kill()
        servers.neo4j(settings)
        until(lambda: run(lambda s: s.queue.length(), settings) == 0, patience)
        stored = hashes()
        assert all(worker.is_alive() for worker in others)
    assert _steps(settings, ids) == [steps] * debates, "a step was lost or doubled"
    assert all(early < stored for early in seen.values()), "a turn was lost, or a kill came late"
    ends = Counter(temporal.workflow(debate, lambda handle: handle.result()) for debate in ids)
    assert ends == {"complete": debates}
    return {name: len(early) for name, early in (seen | {"end": stored}).items()}


HASHES = "MATCH (t:Turn) WHERE t.debate IN $ids AND t.seq >= 0 RETURN collect(t.hash) AS hashes"


async def _holds(session, host):
    [row] = await session.engine.store.read("log/queue", most=0)
    return any(holder.startswith(host) for *_, holder in row["queue"])


def _steps(settings, debates):
    async def read(session):
        for debate in debates:
            assert (await session.verify(debate)).problems == []
        return [sorted(turn.key for turn in await session.transcript(d)) for d in debates]

    return run(read, settings)
