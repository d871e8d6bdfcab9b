"""Brings a collection up to date with a folder. Unchanged documents cost one hash."""

import asyncio
import hashlib
import os
from dataclasses import asdict, dataclass, field
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from moot_graph.errors import BadInput
from moot_graph.store import Store
from moot_knowledge import documents, metadata
from moot_knowledge.documents import Document
from moot_knowledge.embeddings import Embedder
from moot_knowledge.sentences import sentences
from moot_knowledge.text import Unreadable

SENTENCES_AT_ONCE = 512


@dataclass
class Ingested:
    collection: str
    added: int = 0
    unchanged: int = 0
    removed: int = 0
    skipped: dict[str, str] = field(default_factory=dict)  # each file with its cause


def path_name(path: Path) -> str:
    return os.fsencode(path.resolve()).decode(errors="replace")


def check_model(collection: str, stored: str, embedder: Embedder) -> None:
    if stored != embedder.model:
        raise BadInput(
            f"Collection {collection} was embedded with {stored}, not {embedder.model}. "
            "Set MOOT_EMBEDDING_MODEL back, or ingest the documents into a new --collection."
        )


async def ingest(
    store: Store, embedder: Embedder, path: Path, collection: str, encoding: str | None = None
) -> Ingested:
    files = documents.find(path.resolve())
    folder = path.resolve() if path.is_dir() else path.resolve().parent
    table = metadata.sources_for(folder, encoding)
    [stored] = await store.write(
        "documents/open_collection",
        collection=collection,
        model=embedder.model,
        backend=embedder.backend,
    )
    check_model(collection, stored["model"], embedder)
    place = {"collection": collection, "root": path_name(path)}
    held = {row["path"]: row["id"] for row in await store.read("documents/current", **place)}
    report = Ingested(collection)
    for file in tqdm(files, desc="Reading", unit="file", disable=None, leave=False, delay=1):
        try:
            document = documents.read(file, folder, table.get(metadata.key(file), {}), encoding)
            identity = "\0".join((*place.values(), document.path, document.version))
            key = hashlib.sha256(identity.encode()).hexdigest()[:20]
            if key == held.get(document.path):
                report.unchanged += 1
            else:
                await _add(store, embedder, document, {"id": key, **place})
                replaces = held.get(document.path)
                await store.write("documents/make_current", document=key, replaces=replaces)
                report.added += 1
            held.pop(document.path, None)
        except Unreadable as error:
            report.skipped[documents.name_of(file, folder)] = str(error)
    await store.write("documents/retire", ids=list(held.values()))
    report.removed = len(held)
    return report


async def _add(store: Store, embedder: Embedder, document: Document, place: dict[str, str]) -> None:
    found = sentences(document)
    batch = list(islice(found, SENTENCES_AT_ONCE))
    if not batch:
        raise Unreadable("it has no sentence that could be cited")
    node = asdict(document) | place | {"version": document.version, "scope": list(document.scope)}
    [stored] = await store.write("documents/add_document", document=node)
    while batch and not stored["whole"]:
        vectors = await asyncio.to_thread(embedder.embed, [sentence.text for sentence in batch])
        rows = [
            {"sentence": asdict(s) | {"id": f"{place['id']}:{s.start}"}, "embedding": v.tolist()}
            for s, v in zip(batch, vectors, strict=True)
        ]
        await store.write("documents/add_sentences", document=place["id"], rows=rows)
        batch = list(islice(found, SENTENCES_AT_ONCE))
