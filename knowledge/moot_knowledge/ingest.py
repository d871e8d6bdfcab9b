"""Brings a collection up to date with a folder. An unchanged file costs one hash."""

import asyncio
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tqdm import tqdm

from moot_graph.errors import BadInput, MootError
from moot_graph.store import Store
from moot_knowledge import batches, documents
from moot_knowledge.changes import Changes, Ingested
from moot_knowledge.embeddings import Embedder

__all__ = ["Ingested", "check_model", "ingest", "path_name"]

DELETED_AT_ONCE = 5000


def path_name(path: Path) -> str:
    return os.fsencode(path.resolve()).decode(errors="replace")


def check_model(collection: str, stored: str | None, embedder: Embedder) -> None:
    if stored != embedder.model:
        raise BadInput(
            f"Collection {collection} was embedded with {stored}, not {embedder.model}. "
            "Set MOOT_EMBEDDING_MODEL back, or ingest the documents into a new --collection."
        )


async def ingest(
    store: Store, embedder: Embedder, path: Path, collection: str, encoding: str | None = None
) -> Ingested:
    root = path.resolve()
    files = documents.find(root)
    report = Ingested(collection)
    held = await store.read("documents/held", collection=collection, root=documents.storable(root))
    changes = Changes(root, held, report, encoding)
    del held
    target = {"collection": collection, "model": embedder.model}
    [stored] = await store.write("documents/open_collection", **target, backend=embedder.backend)
    check_model(collection, stored["model"], embedder)

    async def write(batch: dict[str, Any]) -> None:
        if not await store.write("documents/add", **target, **batch):
            raise MootError(f"Collection {collection} was changed meanwhile. Ingest again.")
        report.sentences += sum(len(part["rows"]) for part in batch["parts"])

    def versions() -> Iterator[batches.Version]:
        for file in tqdm(files, desc="Reading", unit="file", disable=None, leave=False, delay=1):
            yield from changes.versions(file)

    ready = batches.embedded(versions(), embedder)
    batch = await asyncio.to_thread(next, ready, None)
    while batch:  # the next is read and embedded while this one is written
        batch, _ = await asyncio.gather(asyncio.to_thread(next, ready, None), write(batch))
    await store.write("documents/retire", ids=changes.gone())
    while (await store.write("documents/sweep", collection=collection, limit=DELETED_AT_ONCE))[0][
        "deleted"
    ]:
        pass
    return report
