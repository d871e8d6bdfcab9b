"""Brings a collection up to date with a folder. An unchanged file costs one hash."""

import asyncio
import os
from pathlib import Path
from typing import Any

from tqdm import tqdm

from moot_graph.errors import BadInput, MootError
from moot_graph.storage.store import Store
from moot_knowledge.collections import catalogue, multilingual
from moot_knowledge.collections.catalogue import check_model
from moot_knowledge.ingestion import batches, duplicates, folders
from moot_knowledge.ingestion.changes import Changes, Ingested
from moot_knowledge.models.embeddings import Embedder

BAR = "{l_bar}{bar}| {elapsed}<{remaining}{postfix}"


def path_name(path: Path) -> str:
    return os.fsencode(path.resolve()).decode(errors="replace")


async def ingest(
    store: Store,
    embedder: Embedder,
    path: Path,
    collection: str,
    encoding: str | None = None,
    prune: bool = True,
) -> Ingested:
    if not collection.strip():
        raise BadInput("The collection's name is empty. Give one, such as --collection reports.")
    root = path.resolve()
    files = folders.find(root)
    report = Ingested(collection)
    place = {"collection": collection, "root": folders.storable(root)}
    changes = Changes(root, files, await store.read("documents/held", **place), report, encoding)
    target = {"collection": collection, "model": embedder.model}
    [stored] = await store.write("documents/open_collection", **target, backend=embedder.backend)
    check_model(collection, stored["model"], embedder)

    async def write(batch: dict[str, Any]) -> None:
        if not await store.write("documents/add", **target, **batch):
            raise MootError(f"Collection {collection} was changed meanwhile. Ingest again.")
        report.sentences += sum(len(part["rows"]) for part in batch["parts"])
        bar.set_postfix_str(f"{report.sentences:,} sentences stored", refresh=False)

    with tqdm(
        total=len(files), desc="Ingesting", bar_format=BAR, disable=None, leave=False, delay=1
    ) as bar:
        ready = batches.embedded(changes.versions(lambda done: bar.update(done - bar.n)), embedder)
        batch = await asyncio.to_thread(next, ready, None)
        while batch:  # the next is read and embedded while this one is written
            following = asyncio.create_task(asyncio.to_thread(next, ready, None))
            try:
                await write(batch)
                batch = await following
            finally:
                following.cancel()
    gone = changes.gone(prune)
    for start in range(0, len(gone), catalogue.DELETED_AT_ONCE):
        ids = gone[start : start + catalogue.DELETED_AT_ONCE]
        await store.write("documents/retire", collection=collection, ids=ids)
    await catalogue.sweep(store, collection)
    await duplicates.settle(store, collection)
    for row in await store.read("documents/remarks", **place):
        if row["original"]:
            report.duplicates[row["path"]] = row["original"]
        if row["note"]:
            report.warnings.append(f"In {row['path']}, {row['note']}.")
    [now] = await catalogue.listed(store, collection)
    await multilingual.prepare(store, embedder, now)
    report.warnings += catalogue.language_warnings(now, embedder)
    return report
