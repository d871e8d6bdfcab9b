"""The writer under load, and a home that grows. Moves are those of a scripted debate.

python benchmarks/writer.py [load] [growth]
"""

import argparse
import asyncio
import tracemalloc
from collections.abc import Awaitable, Callable
from dataclasses import replace
from time import perf_counter

import numpy as np
from scripted_home import COLLECTION, QUESTION, scripted_home
from tqdm import trange

import moot
from moot.blocking import run
from moot_graph.analysts.merger import Merger
from moot_graph.state import Debate, fold
from moot_graph.storage.log import Log
from moot_graph.storage.store import Store
from moot_orchestrator.history import priors
from moot_orchestrator.loop import Engine
from moot_orchestrator.steps import Decide

AT_ONCE = 100
SIZES = (1_000, 10_000)
SLOW_SECONDS = 0.2
Work = Callable[[], Awaitable[object]]


class Timed(Log):
    """Times each acknowledgement, and with `bare` a one-node commit after it."""

    def __init__(self, store: Store, bare: bool = False) -> None:
        super().__init__(store)
        self.seconds: list[float] = []
        self.bare: list[float] | None = [] if bare else None
        self.last = 0.0

    async def append(self, debate: Debate) -> bool:
        start = perf_counter()
        has_requests = await super().append(debate)
        self.last = perf_counter()
        self.seconds.append(self.last - start)
        if self.bare is not None:
            await self._store.driver.execute_query("CREATE (:Bare {n: $n})", n=debate.last.seq)
            self.bare.append(perf_counter() - self.last)
        return has_requests


class Slow(Store):
    async def write(self, name: str, /, **parameters: object) -> list[dict[str, object]]:
        await asyncio.sleep(SLOW_SECONDS)
        return await super().write(name, **parameters)


async def replay(engine: Engine, recorded: Debate) -> str:
    """The loop, the fold and both buffers, with a model that takes no time."""
    steps = [Decide(t.key, t.role, t.move) for t in recorded.turns.values()]
    engine = replace(engine, protocols={"triad": lambda debate: [steps[len(debate.turns)]]})
    return (await engine.advance((await engine.open(recorded.open)).id)).id


async def together(engine: Engine, recorded: Debate, logs: list[Timed]) -> tuple[float, list[str]]:
    """Moves a second, up to the last acknowledgement."""
    start = perf_counter()
    ids = await asyncio.gather(*(replay(replace(engine, log=log), recorded) for log in logs))
    return len(logs) * len(recorded.turns) / (max(log.last for log in logs) - start), ids


def spread(seconds: list[float]) -> str:
    return "median {:.1f} ms, p99 {:.1f} ms".format(*np.percentile(seconds, (50, 99)) * 1000)


async def record(session: moot.Session, rounds: int) -> Debate:
    brief = await session.debate(QUESTION, collection=COLLECTION, rounds=rounds, priors=False)
    return await session.engine.log.read(brief.id)


async def load(session: moot.Session) -> None:
    engine, store, recorded = session.engine, session.engine.store, await record(session, 6)
    print(f"{len(recorded.turns)} moves a debate")
    for _ in range(2):  # the first pass warms Java up
        log = Timed(store, bare=True)
        for _ in range(15):
            await replay(replace(engine, log=log), recorded)
        await together(engine, recorded, [Timed(store)] * AT_ONCE)
    ratio = np.median(log.seconds) / np.median(log.bare)
    print(f"One debate: {spread(log.seconds)}. Bare commit: {spread(log.bare)}. {ratio:.2f} times")

    shared, ids = await together(engine, recorded, [Timed(store)] * AT_ONCE)
    apart, _ = await together(engine, recorded, [Timed(store) for _ in range(AT_ONCE)])
    print(f"{AT_ONCE} debates: {shared:.0f} moves a second, {apart:.0f} with a transaction each.")
    whole = sum([(await session.verify(key)).ok for key in ids])
    print(f"{shared / apart:.1f} times. {whole} graphs of {len(ids)} equal the fold of their log.")

    async def merge_on() -> None:
        while True:
            await engine.merger.merge(recorded)

    merging, log = asyncio.create_task(merge_on()), Timed(store)
    for _ in range(5):
        await replay(replace(engine, log=log), recorded)
    merging.cancel()
    print(f"One debate while Buffer B merges without pause: {spread(log.seconds)}")

    for name, used in (("as it is", store), ("slowed", Slow(store.driver, store.uri))):
        log = Timed(used)
        tracemalloc.start()
        rate, _ = await together(replace(engine, merger=Merger(used, log)), recorded, [log] * 20)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(f"20 debates, database {name}: {rate:.0f} moves a second, {peak:.1f} MB at the peak")


async def median(work: Work, times: int = 40) -> float:
    seconds = []
    for _ in range(2 * times):
        start = perf_counter()
        await work()
        seconds.append(perf_counter() - start)
    return float(np.median(seconds[times:]))


async def growth(session: moot.Session) -> None:
    """Every debate anchors the same sentences, which is the hardest case for finding priors."""
    engine, recorded, results = session.engine, await record(session, 2), []
    keys = list(recorded.turns)
    asking = fold(recorded.turns[key] for key in keys[: keys.index("research/skeptic") + 1])
    library = await engine.library(recorded.open)
    for size in SIZES:
        for _ in trange((size - len(await session.status())) // AT_ONCE + 1, disable=None):
            await together(engine, recorded, [Timed(engine.store)] * AT_ONCE)
        log = Timed(engine.store)
        for _ in range(15):
            await replay(replace(engine, log=log), recorded)
        assert (await priors.find(asking, library)).priors
        times = {
            "Writing a move": float(np.median(log.seconds)),
            "Opening a brief": await median(lambda: session.brief(recorded.id)),
            "Finding priors": await median(lambda: priors.find(asking, library)),
        }
        results.append(times)
        print(f"{len(await session.status()):,} debates of {len(keys)} moves", flush=True)
    for name, small in results[0].items():
        large = results[1][name]
        print(f"| {name} | {small * 1000:.1f} ms | {large * 1000:.1f} ms | {large / small:.2f} |")


def main() -> None:
    parts = {"load": load, "growth": growth}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="load|growth")
    for part in [parts[name] for name in parser.parse_args().parts or parts]:
        with scripted_home() as settings:
            run(part, settings)


if __name__ == "__main__":
    main()
