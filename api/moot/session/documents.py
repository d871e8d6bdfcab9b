"""A home's collections, and searching them."""

import asyncio
import logging
import shutil
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Any, BinaryIO, Literal

from moot.checks import check_search
from moot.reach import open_library
from moot.session.base import Base
from moot_graph.errors import NotFound
from moot_knowledge import collections, retractions, uploads
from moot_knowledge.collections import Collection, Held
from moot_knowledge.ingest import Ingested, ingest, path_name
from moot_knowledge.language import language_of
from moot_knowledge.retractions import Retracted
from moot_knowledge.search.found import Found

logger = logging.getLogger("moot")
DEFAULT_COLLECTION = "default"


class Documents(Base):
    async def ingest(self, path: str | Path, collection: str = DEFAULT_COLLECTION) -> Ingested:
        """Bring `collection` up to date with the documents at `path`."""
        arguments = (Path(path), collection, self.settings.encoding)
        return await ingest(self.engine.store, self.embedder, *arguments)

    async def upload(
        self, files: Mapping[str, BinaryIO], collection: str = DEFAULT_COLLECTION
    ) -> Ingested:
        """Add files, by name, to `collection`. One that cannot be read replaces nothing."""
        graph, encoding = self.engine.store, self.settings.encoding
        async with self.uploading[collection]:
            given = (self.settings.home, collection, files, encoding)
            folder, names = await asyncio.to_thread(uploads.keep, *given)
            report = await ingest(graph, self.embedder, folder, collection, encoding, prune=False)
            for name in report.skipped.keys() & names:
                (folder / name).unlink()
            return report

    async def documents(self, collection: str, after: str = "", limit: int = 100) -> list[Held]:
        """A collection's documents in the order of their paths, from the one `after` that path."""
        await collections.listed(self.engine.store, collection)
        given = {"collection": collection, "after": after, "limit": limit}
        return [Held(**row) for row in await self.engine.store.read("documents/listed", **given)]

    async def discard(self, collection: str, path: str) -> None:
        """Take a document out of a collection. A file of your own returns when ingested."""
        graph = self.engine.store
        async with self.uploading[collection]:
            if not (
                rows := await graph.read("documents/at_path", collection=collection, path=path)
            ):
                raise NotFound(f"Collection {collection} holds no document named {path}.")
            for file in (Path(row["file"]) for row in rows):
                if file.parent == uploads.folder(self.settings.home, collection):
                    file.unlink(missing_ok=True)
            await graph.write(
                "documents/retire", collection=collection, ids=[r["id"] for r in rows]
            )
            await collections.sweep(graph, collection)

    async def collections(self) -> list[Collection]:
        return await collections.listed(self.engine.store)

    async def reindex(self, collection: str = DEFAULT_COLLECTION) -> Collection:
        """Embed a collection's stored text again, with the model of the settings."""
        name = await self._collection(collection)
        return await collections.reindex(self.engine.store, self.embedder, name)

    async def remove(self, collection: str) -> Collection:
        """Remove a collection. Old briefs keep their quotes."""
        await self.engine.merger.catch_up()  # so that the graph shows which documents are cited
        name = await self._collection(collection)
        async with self.uploading[name]:
            removed = await collections.remove(self.engine.store, name)
            shutil.rmtree(uploads.folder(self.settings.home, name), ignore_errors=True)
        return removed

    async def retract(
        self, document: str, *, collection: str | None = None, reason: str = "", undo: bool = False
    ) -> list[Retracted]:
        """Put a document out of every later debate's reach. Briefs that rest on it become stale."""
        name = collection and await self._collection(collection)
        return await retractions.retract(self.engine.store, document, name, reason, undo)

    async def search(
        self,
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
        text, rules = check_search(self.settings, text, docs, aim, top, focus, filters)
        report = await self._prepare(docs, collection)
        for name, cause in report.skipped.items():
            logger.warning("Skipped %s: %s.", name, cause)
        graph, name = self.engine.store, report.collection
        library = await open_library(graph, self.embedder, name, rules, as_of or date.today())
        if not library.documents:
            logger.warning("No document of %s is in reach. Check its files and the filters.", name)
            return []
        if docs or language_of(text) != "en":
            [held] = await collections.listed(graph, name)
            for warning in collections.language_warnings(held, self.embedder, text):
                logger.warning(warning)
        search = library.search(self.settings.focus if focus is None else focus)
        nodes = await search.find(text, aim, top, rerank)
        return [Found.of(node.metadata, node.get_score()) for node in nodes]

    async def _prepare(self, docs: str | Path | None, collection: str | None) -> Ingested:
        """`docs` alone is a collection of its own, named by its path."""
        if docs:
            return await self.ingest(docs, collection or path_name(Path(docs)))
        return Ingested(collection or DEFAULT_COLLECTION)

    async def _collection(self, name: str) -> str:
        """A collection that `docs=` made is named by its full path, but any spelling finds it."""
        names = {collection.name for collection in await self.collections()}
        return (
            path_name(Path(name)) if name not in names and path_name(Path(name)) in names else name
        )
