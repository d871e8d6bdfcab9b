"""Ingestion's rate against bare embedding, and its time and memory at two sizes.

    python benchmarks/ingestion.py DATA [--sizes 5000 50000]

DATA holds folders with a `corpus.jsonl` each, such as `scifact` and `climate-fever`. Their records
are shuffled together, so that every size has the same mix. Each run has a process of its own, and
a Neo4j in a temporary home. The clock starts once the model is loaded and the queries compiled.
"""

import argparse
import asyncio
import json
import multiprocessing
import random
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import psutil

import moot
from moot_knowledge.ingestion import documents
from moot_knowledge.ingestion.sentences import sentences
from moot_knowledge.models.embeddings import Embedder

Figures = dict[str, float]


def records(data: Path) -> list[tuple[str, list[str]]]:
    """Each record's line, with the sentences that moot takes from it."""
    found = []
    for corpus in sorted(data.glob("*/corpus.jsonl")):
        content = corpus.read_bytes()
        lines = content.decode().split("\n")
        for document in documents.read(corpus.name, content):
            if isinstance(document, documents.Document) and document.line:
                found.append((lines[document.line - 1], [s.text for s in sentences(document)]))
    random.Random(0).shuffle(found)
    return found


def sample(found: list[tuple[str, list[str]]], size: int, path: Path) -> list[str]:
    texts: list[str] = []
    with path.open("w", encoding="utf-8") as file:
        for line, own in found:
            if len(texts) < size:
                texts += own
                print(line, file=file)
    return texts


@contextmanager
def measured() -> Iterator[Figures]:
    """Seconds, processor seconds and peak memory of this process and of Neo4j, its child."""
    own = psutil.Process()
    servers = own.children(recursive=True)
    figures: Figures = {"peak_mb": 0, "neo4j_peak_mb": 0}
    over = threading.Event()

    def watch() -> None:
        while not over.wait(0.05):
            for key, processes in (("peak_mb", [own]), ("neo4j_peak_mb", servers)):
                figures[key] = max(figures[key], sum(p.memory_info().rss for p in processes) / 1e6)

    def busy() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in (own, *servers))

    watcher = threading.Thread(target=watch)
    watcher.start()
    clock, processor = time.perf_counter(), busy()
    try:
        yield figures
        figures.update(seconds=time.perf_counter() - clock, cpu_seconds=busy() - processor)
    finally:
        over.set()
        watcher.join()


def bare(texts: list[str]) -> Figures:
    settings = moot.Settings.load()
    embedder = Embedder(settings.cache, settings.embedding_model, settings.embedding_library)
    embedder.embed(texts[:1])
    with measured() as figures:
        embedder.embed(texts)
    return figures | {"sentences": len(texts)}


def ingested(corpus: Path, warm_up: Path) -> Figures:
    settings = moot.Settings.load(home=corpus.with_suffix(""), neo4j_uri=None)

    async def run() -> Figures:
        async with moot.connect(settings) as session:
            await session.ingest(warm_up, "warm-up")
            with measured() as figures:
                report = await session.ingest(corpus)
            return figures | {"sentences": report.sentences}

    try:
        return asyncio.run(run())
    finally:
        moot.down(settings)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    options.add_argument("data", type=Path)
    options.add_argument("--sizes", type=int, nargs=2, default=[5000, 50_000], metavar="SENTENCES")
    given = options.parse_args()
    if not (found := records(given.data)):
        options.error(f"{given.data} holds no */corpus.jsonl")
    spawn = multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory() as scratch,
        ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool,
    ):
        paths = [Path(scratch, f"{name}.jsonl") for name in ("warm-up", "small", "large")]
        texts = [sample(found, n, path) for n, path in zip((50, *given.sizes), paths, strict=True)]
        alone = pool.submit(bare, texts[1]).result()
        small, large = (pool.submit(ingested, path, paths[0]).result() for path in paths[1:])
    for name, run in {"bare embedding": alone, "small": small, "large": large}.items():
        run["per_second"] = run["sentences"] / run["seconds"]
        print(f"{name}: {json.dumps({key: round(value, 1) for key, value in run.items()})}")
    print(
        f"Ingestion runs at {small['per_second'] / alone['per_second']:.0%} of the bare rate "
        f"({alone['cpu_seconds'] / small['cpu_seconds']:.0%} by processor time, with Neo4j's).\n"
        f"{large['sentences'] / small['sentences']:.1f} times the sentences take "
        f"{large['seconds'] / small['seconds']:.1f} times as long, "
        f"and {large['peak_mb'] / small['peak_mb']:.2f} times the memory."
    )


if __name__ == "__main__":
    main()
