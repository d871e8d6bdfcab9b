"""Hit rate at 10 and time per query, for `moot search` beside LlamaIndex's retrievers.

python benchmarks/retrieval.py DATA --work FOLDER [--rerank climate-fever scifact]
"""

import argparse
import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from statistics import mean, median
from time import perf_counter

from baselines import baselines
from claims import AIMS, Aim, Claim, claims
from homes import loaded
from llama_index.core.retrievers import BaseRetriever
from tqdm import tqdm

import moot

K = 10
DATASETS = ("climate-fever", "scifact")
TIMED_CLAIMS = 60
Results = list[tuple[str, str]]  # record and quote
System = Callable[[str, Aim], Awaitable[Results]]
COUNT = "MATCH (s:Sentence) RETURN count(s) AS sentences"


async def by_moot(session: moot.Session, name: str, rerank: bool, text: str, aim: Aim) -> Results:
    found = await session.search(text, collection=name, aim=aim, top=K, rerank=rerank)
    return [(one.document, one.quote) for one in found]


async def by_baseline(retriever: BaseRetriever, text: str, _: Aim) -> Results:
    return [(node.metadata["record"], node.text) for node in retriever.retrieve(text)]


async def race(
    systems: dict[str, System], asked: list[Claim]
) -> tuple[dict[tuple[str, Aim], list[bool]], dict[str, float]]:
    """Hits and median milliseconds. The systems take turns, so a busy machine slows all alike."""
    hits, times = defaultdict(list), defaultdict(list)
    for claim in tqdm(asked, unit="claim", leave=False):
        for aim in filter(claim.has, AIMS):
            for label, system in systems.items():
                start = perf_counter()
                results = await system(claim.text, aim)
                times[label].append(1000 * (perf_counter() - start))
                hits[label, aim].append(any(claim.settled_by(aim, *one) for one in results))
    return hits, {label: median(taken) for label, taken in times.items()}


async def compare(session: moot.Session, name: str, asked: list[Claim], rerank: bool) -> None:
    retrievers = await baselines(session, name, K)
    systems: dict[str, System] = {key: partial(by_baseline, r) for key, r in retrievers.items()}
    systems["moot"] = partial(by_moot, session, name, False)
    if rerank:
        systems["moot, reranked"] = partial(by_moot, session, name, True)
    hits, times = await race(systems, asked)
    dense = next(iter(systems))
    counts = " and ".join(f"{len(hits[dense, aim])} to {aim}" for aim in AIMS)
    print(f"\n{name}: {await size(session)} sentences; claims: {counts}\n")
    print("| Retriever | Supporting | Refuting | ms per query |\n|---|---|---|---|")
    for label in systems:
        rates = [(mean(hits[label, aim]), mean(hits[dense, aim])) for aim in AIMS]
        cells = (f"{rate:.1%} ({rate / base:.2f}×) |" for rate, base in rates)
        print(f"| {label} |", *cells, f"{times[label]:.0f} |", flush=True)


async def scale(large: moot.Session, work: Path, corpus: Path, asked: list[Claim]) -> None:
    """The same queries over SciFact and over every tenth of its abstracts."""
    tenth = work / "tenth.jsonl"
    tenth.write_bytes(b"".join(corpus.read_bytes().splitlines(keepends=True)[::10]))
    async with loaded(work, "tenth", tenth) as small:
        systems: dict[str, System] = {
            await size(session): partial(by_moot, session, name, False)
            for session, name in ((small, "tenth"), (large, "scifact"))
        }
        asked = [claim for claim in asked if claim.evidence]
        await race(systems, asked[-TIMED_CLAIMS:])  # Java compiles as it goes
        _, times = await race(systems, asked[:TIMED_CLAIMS])
    print("\n| Sentences | ms per query | Ratio |\n|---|---|---|")
    for label, taken in times.items():
        print(f"| {label} | {taken:.0f} | {taken / next(iter(times.values())):.2f} |")


async def size(session: moot.Session) -> str:
    [row] = await session.query(COUNT)
    return f"{row['sentences']:,}"


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds climate-fever/ and scifact/")
    parser.add_argument("--work", type=Path, required=True, help="keeps the databases")
    parser.add_argument("--part", choices=("report", "tune"), default="report")
    parser.add_argument("--only", nargs="+", choices=DATASETS, default=DATASETS)
    parser.add_argument("--rerank", nargs="+", choices=DATASETS, default=())
    options = parser.parse_args()
    for name in options.only:
        corpus, asked = (
            options.data / name / "corpus.jsonl",
            claims(options.data, name, options.part),
        )
        async with loaded(options.work, name, corpus) as session:
            await compare(session, name, asked, name in options.rerank)
            if name == "scifact":
                await scale(session, options.work, corpus, asked)


if __name__ == "__main__":
    asyncio.run(main())
