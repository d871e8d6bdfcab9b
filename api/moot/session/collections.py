"""A home's collections, and searching them."""

import json
import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any, BinaryIO, Literal

from moot.requests.validation import check_search
from moot.session import ingestion
from moot.session.home import Home
from moot.session.ingestion import DEFAULT_COLLECTION, prepare
from moot.session.reach import LISTED_SKIPS, open_library
from moot_graph.errors import NotFound
from moot_knowledge.collections import catalogue, inner, removal, retractions
from moot_knowledge.collections.catalogue import Collection, Held
from moot_knowledge.collections.retractions import Retracted
from moot_knowledge.collections.uploads import Uploads
from moot_knowledge.ingestion.changes import Ingested
from moot_knowledge.ingestion.ingest import path_name
from moot_knowledge.language.detection import language_of
from moot_knowledge.search.found import Found

logger = logging.getLogger("moot")


async def upload(
    home: Home,
    files: Mapping[str, BinaryIO],
    collection: str = DEFAULT_COLLECTION,
    *,
    new: bool = False,
) -> Ingested:
    """Add files, by name, to `collection`. One that cannot be read replaces nothing.

    With `new`, a collection that exists is refused.
    """
    uploads = Uploads(home.engine.store, home.embedder, collection, home.settings.encoding)
    return await uploads.add(files, new)


async def list_documents(
    home: Home, collection: str, after: str = "", limit: int = 100
) -> list[Held]:
    """A collection's documents in the order of their paths, from the one `after` that path."""
    await catalogue.listed(home.engine.store, collection)
    given = {"collection": collection, "after": after, "limit": limit}
    rows = await home.engine.store.read("documents/listed", **given)
    return [Held(**row | {"taken": json.loads(row["taken"] or "{}")}) for row in rows]


async def discard(home: Home, collection: str, path: str) -> None:
    """Delete a document, but for the quotes in briefs. A file of your own returns when ingested."""
    await home.engine.merger.catch_up()  # so that the graph shows which documents are cited
    await removal.document(home.engine.store, collection, path)


async def list_collections(home: Home) -> list[Collection]:
    own = await inner.left_out(home.engine.store, await catalogue.listed(home.engine.store))
    return [_as_searched(home, one) for one in own]


def _as_searched(home: Home, collection: Collection) -> Collection:
    if collection.model != home.embedder.model:
        return collection
    return replace(collection, model=home.embedder.for_languages(collection.languages).model)


async def reread(home: Home, collection: str = DEFAULT_COLLECTION) -> Ingested:
    """Read again the files and uploads of `collection` that an earlier release read."""
    return await ingestion.reread(home, await resolve(home, collection))


async def reindex(home: Home, collection: str = DEFAULT_COLLECTION) -> Collection:
    """Embed a collection's stored text again, with the model of the settings."""
    name = await resolve(home, collection)
    done = await catalogue.reindex(home.engine.store, home.embedder, name)
    with suppress(NotFound):
        await catalogue.reindex(home.engine.store, home.embedder, inner.of_objections(name))
    return _as_searched(home, done)


async def remove(home: Home, collection: str) -> Collection:
    """Remove a collection. Old briefs keep their quotes."""
    await home.engine.merger.catch_up()  # so that the graph shows which documents are cited
    return await removal.collection(home.engine.store, await resolve(home, collection))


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
    warnings = report.warnings[:LISTED_SKIPS]
    if docs or language_of(text) != "en":
        [held] = await catalogue.listed(graph, name)
        warnings += catalogue.language_warnings(held, home.embedder, text)
    for warning in dict.fromkeys(warnings):
        logger.warning(warning)
    search = library.asked(text).search(home.settings.focus if focus is None else focus)
    nodes = await search.find(text, aim, top, rerank)
    return [Found.of(node.metadata, node.get_score()) for node in nodes]


async def resolve(home: Home, name: str) -> str:
    """A collection that `docs=` made is named by its full path, but any spelling finds it."""
    names = {collection.name for collection in await catalogue.listed(home.engine.store)}
    return path_name(Path(name)) if name not in names and path_name(Path(name)) in names else name
