"""Documents that an earlier release read, and reading their files again."""

import os
import re
import shlex
from collections import defaultdict
from pathlib import Path

from moot_graph.storage.store import Row, Store
from moot_knowledge.ingestion import folders
from moot_knowledge.ingestion.changes import READING, Ingested
from moot_knowledge.ingestion.files import storable
from moot_knowledge.ingestion.ingest import take
from moot_knowledge.models.embeddings import Embedder

GONE = "its file is not there, so it stays as an earlier release read it"


async def warnings(store: Store, collection: str) -> list[str]:
    if not await _files(store, collection):
        return []
    return [
        f"An earlier release read documents of {collection}, and may have missed text or taken a "
        f"wrong publisher or date. Run `moot collections reread {shlex.quote(collection)}`."
    ]


async def reread(store: Store, embedder: Embedder, report: Ingested, encoding: str | None) -> None:
    """Only the files that the collection holds: their folders may have others, never named."""
    rows = await _files(store, report.collection)
    on_disk = [row for row in rows if Path(row["file"]).is_absolute()]
    named = {row["file"]: _folder(row) for row in on_disk}
    known = set(filter(None, named.values()))
    groups: dict[Path, list[Path]] = defaultdict(list)
    for name, folder in named.items():
        if not os.path.isfile(file := Path(name)):  # noqa: PTH113  (Path.is_file may raise)
            report.skipped[name] = GONE
        else:  # a record's id hides the folder, but the files around it show it
            above = (place for place in file.parents if place in known)
            groups[folder or next(above, file.parent)].append(file)
    for folder, files in groups.items():
        intake = folders.among(folder, files, storable(folder).rstrip("/"))
        report.add(await take(store, embedder, intake, report.collection, encoding, prune=False))


async def _files(store: Store, collection: str) -> list[Row]:
    return await store.read("documents/outdated", collection=collection, reading=READING)


def _folder(row: Row) -> Path | None:
    """The folder that was ingested, from which the document's path starts."""
    for path in (row["path"], re.sub(r":\d+$", "", row["path"])):
        if row["file"].endswith(f"/{path}"):
            return Path(row["file"].removesuffix(path))
    return None
