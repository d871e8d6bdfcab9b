"""Brings a collection up to date with a folder. An unchanged file costs one hash."""

import asyncio
import json
import os
import threading
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import fields
from pathlib import Path
from typing import Any

from moot_graph.errors import BadInput, MootError
from moot_graph.keeping import erasure
from moot_graph.progress import Bar
from moot_graph.storage.store import Row, Store
from moot_knowledge.collections import catalogue, multilingual
from moot_knowledge.collections.catalogue import check_model
from moot_knowledge.ingestion import batches, duplicates, folders, urls
from moot_knowledge.ingestion.changes import Changes, Ingested
from moot_knowledge.ingestion.files import Intake
from moot_knowledge.ingestion.refusals import Refusals
from moot_knowledge.ingestion.sentences import Sentence
from moot_knowledge.models.embeddings import Embedder


def check(given: str | Path) -> None:
    """Refuses what cannot be ingested, before any server is started."""
    if given == "":
        raise BadInput("The path is empty. Name a folder of documents, one file or a URL.")
    if not urls.intake(given):
        folders.find(Path(given))


def path_name(path: Path) -> str:
    return os.fsencode(path.resolve()).decode(errors="replace")


async def ingest(
    store: Store,
    embedder: Embedder,
    path: Path,
    collection: str,
    encoding: str | None = None,
    prune: bool = True,
    place: str | None = None,
    earlier: Sequence[Path] = (),
) -> Ingested:
    """The file or folder at `path`. It fetches nothing, whatever the files say."""
    intake = folders.intake(path, place, earlier)
    return await take(store, embedder, intake, collection, encoding, prune)


async def take(
    store: Store,
    embedder: Embedder,
    intake: Intake,
    collection: str,
    encoding: str | None = None,
    prune: bool = True,
) -> Ingested:
    if not collection.strip():
        raise BadInput("The collection's name is empty. Give one, such as --collection reports.")
    report, loop = Ingested(collection), asyncio.get_running_loop()

    def stored_sentences(document: str) -> list[Sentence]:
        reading = store.read("documents/passages", documents=[document])
        rows = asyncio.run_coroutine_threadsafe(reading, loop).result()
        names = [field.name for field in fields(Sentence)]
        return [Sentence(*map(one.get, names)) for row in rows for one in row["sentences"]]

    place = {"collection": collection, "root": intake.root}
    held = await store.read("documents/held", **place)
    refusals = await Refusals.load(store, **place)
    given = (intake, held, stored_sentences, refusals, report, encoding)
    changes = await asyncio.to_thread(Changes, *given)
    target = {"collection": collection, "model": embedder.model}
    [stored] = await store.write("documents/open_collection", **target, backend=embedder.backend)
    check_model(collection, stored["model"], embedder)

    async def write(batch: dict[str, Any]) -> None:
        if not await store.write("documents/add", **target, **batch):
            raise MootError(f"Collection {collection} was changed meanwhile. Ingest again.")
        report.sentences += sum(len(part["rows"]) for part in batch["parts"])
        bar.set_postfix_str(f"{report.sentences:,} sentences stored", refresh=False)

    def progress(done: float) -> None:
        if left.is_set():  # or the reading thread would finish a long scan after Ctrl-C
            raise asyncio.CancelledError
        bar.update(done - bar.n)

    with Bar(desc="Ingesting", total=1) as bar, ExitStack() as leaving:
        leaving.callback((left := threading.Event()).set)
        ready = batches.embedded(changes.versions(progress), embedder)
        batch = await asyncio.to_thread(next, ready, None)
        while batch:  # the next is read and embedded while this one is written
            following = asyncio.create_task(asyncio.to_thread(next, ready, None))
            try:
                await write(batch)
                batch = await following
            finally:
                following.cancel()
    await refusals.keep(store, collection)
    gone = changes.gone(prune)
    for start in range(0, len(gone), catalogue.DELETED_AT_ONCE):
        ids = gone[start : start + catalogue.DELETED_AT_ONCE]
        await store.write("documents/retire", collection=collection, ids=ids)
    await catalogue.sweep(store, collection)
    if report.removed:
        await erasure.missing(store, collection, intake.root, report.skipped)
    await duplicates.settle(store, collection)
    for row in await store.read("documents/remarks", **place):
        _remark(report, row["document"])
    [now] = await catalogue.listed(store, collection)
    await multilingual.prepare(store, embedder, now)
    report.warnings += catalogue.language_warnings(now, embedder)
    return report


def _remark(report: Ingested, document: Row) -> None:
    """From what is stored, so that an unchanged file is reported as it was the first time."""
    path = document["path"]
    if document["original"]:
        report.duplicates[path] = document["original"]
    if document["note"]:
        report.warnings.append(f"In {path}, {document['note']}.")
    if document["left_out"]:
        report.left_out[path] = document["left_out"]
    if taken := json.loads(document["taken"] or "{}").items():
        report.taken[path] = {name: {"value": document[name], "from": at} for name, at in taken}
