"""A home's collections, and searching them."""

import asyncio
import logging
import shutil
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any, BinaryIO, Literal

from moot.requests.validation import check_search
from moot.session.home import Home
from moot.session.reach import open_library
from moot_graph.errors import NotFound
from moot_knowledge.collections import catalogue, retractions, uploads
from moot_knowledge.collections.catalogue import Collection, Held
from moot_knowledge.collections.retractions import Retracted
from moot_knowledge.ingestion.changes import Ingested
from moot_knowledge.ingestion.ingest import ingest, path_name
from moot_knowledge.language.detection import language_of
from moot_knowledge.search.found import Found

logger = logging.getLogger("moot")
DEFAULT_COLLECTION = "default"


async def ingest_path(
    home: Home, path: str | Path, collection: str = DEFAULT_COLLECTION
) -> Ingested:
    """Bring `collection` up to date with the documents at `path`."""
    arguments = (Path(path), collection, home.settings.encoding)
    return await ingest(home.engine.store, home.embedder, *arguments)


async def upload(
    home: Home, files: Mapping[str, BinaryIO], collection: str = DEFAULT_COLLECTION
) -> Ingested:
    """Add files, by name, to `collection`. One that cannot be read replaces nothing."""
    graph, encoding = home.engine.store, home.settings.encoding
    async with home.uploading[collection]:
        given = (home.settings.home, collection, files, encoding)
        folder, names = await asyncio.to_thread(uploads.keep, *given)
        report = await ingest(graph, home.embedder, folder, collection, encoding, prune=False)
        for name in report.skipped.keys() & names:
            (folder / name).unlink()
        return report


async def list_documents(
    home: Home, collection: str, after: str = "", limit: int = 100
) -> list[Held]:
    """A collection's documents in the order of their paths, from the one `after` that path."""
    await catalogue.listed(home.engine.store, collection)
    given = {"collection": collection, "after": after, "limit": limit}
    return [Held(**row) for row in await home.engine.store.read("documents/listed", **given)]


async def discard(home: Home, collection: str, path: str) -> None:
    """Take a document out of a collection. A file of your own returns when ingested."""
    graph = home.engine.store
    async with home.uploading[collection]:
        if not (rows := await graph.read("documents/at_path", collection=collection, path=path)):
            raise NotFound(f"Collection {collection} holds no document named {path}.")
        for file in (Path(row["file"]) for row in rows):
            if file.parent == uploads.folder(home.settings.home, collection):
                file.unlink(missing_ok=True)
        await graph.write("documents/retire", collection=collection, ids=[r["id"] for r in rows])
        await catalogue.sweep(graph, collection)


async def list_collections(home: Home) -> list[Collection]:
    return [_as_searched(home, one) for one in await catalogue.listed(home.engine.store)]


def _as_searched(home: Home, collection: Collection) -> Collection:
    if collection.model != home.embedder.model:
        return collection
    return replace(collection, model=home.embedder.for_languages(collection.languages).model)


async def reindex(home: Home, collection: str = DEFAULT_COLLECTION) -> Collection:
    """Embed a collection's stored text again, with the model of the settings."""
    name = await resolve(home, collection)
    return _as_searched(home, await catalogue.reindex(home.engine.store, home.embedder, name))


async def remove(home: Home, collection: str) -> Collection:
    """Remove a collection. Old briefs keep their quotes."""
    await home.engine.merger.catch_up()  # so that the graph shows which documents are cited
    name = await resolve(home, collection)
    async with home.uploading[name]:
        removed = await catalogue.remove(home.engine.store, name)
        shutil.rmtree(uploads.folder(home.settings.home, name), ignore_errors=True)
    return removed


async def retract(
    home: Home,
    document: str,
    *,
    collection: str | None = None,
    reason: str = "",
    undo: bool = False,
) -> list[Retracted]:
    """Put a document out of every later debate's reach. Briefs that rest on it become stale."""
    name = collection and await resolve(home, collection)
    return await retractions.retract(home.engine.store, document, name, reason, undo)


async def search(
    home: Home,
    text: str,
    *,
    docs: str | Path | None = None,
    collection: str | None = None,
    aim: Literal["support", "refute"] = "support",
    top: int = 10,
    rerank: bool = False,
    focus: float | None = None,
    as_of: date | None = None,
    **filters: Any,
) -> list[Found]:
    """The best `top` sentences. `scope`, `sources` and `max_age` override the settings."""
    text, rules = check_search(home.settings, text, docs, aim, top, focus, filters)
    report = await prepare(home, docs, collection)
    for name, cause in report.skipped.items():
        logger.warning("Skipped %s: %s.", name, cause)
    graph, name = home.engine.store, report.collection
    library = await open_library(graph, home.embedder, name, rules, as_of or date.today())
    if not library.documents:
        logger.warning("No document of %s is in reach. Check its files and the filters.", name)
        return []
    if docs or language_of(text) != "en":
        [held] = await catalogue.listed(graph, name)
        for warning in catalogue.language_warnings(held, home.embedder, text):
            logger.warning(warning)
    search = library.asked(text).search(home.settings.focus if focus is None else focus)
    nodes = await search.find(text, aim, top, rerank)
    return [Found.of(node.metadata, node.get_score()) for node in nodes]


async def prepare(home: Home, docs: str | Path | None, collection: str | None) -> Ingested:
    """`docs` alone is a collection of its own, named by its path."""
    if docs:
        return await ingest_path(home, docs, collection or path_name(Path(docs)))
    return Ingested(collection or DEFAULT_COLLECTION)


async def resolve(home: Home, name: str) -> str:
    """A collection that `docs=` made is named by its full path, but any spelling finds it."""
    names = {
        collection.name
        for collection in await list_collections(
            home,
        )
    }
    return path_name(Path(name)) if name not in names and path_name(Path(name)) in names else name
