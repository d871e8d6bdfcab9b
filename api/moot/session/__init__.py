"""The one place where the parts are wired, and the async Python API."""

import asyncio
import logging
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping, Sequence
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel

from moot import batch, servers, superseded
from moot.checks import PROTOCOLS, check_request, check_rules, check_search, check_text
from moot.reach import Reach, open_library
from moot.settings import Settings
from moot_graph import lease, readonly, store
from moot_graph.errors import BadInput, Conflict
from moot_graph.log import Log
from moot_graph.merger import Merger
from moot_graph.moves import Open, Side, Turn
from moot_graph.state import Debate, Status
from moot_knowledge import collections
from moot_knowledge.collections import Collection
from moot_knowledge.embeddings import Embedder
from moot_knowledge.ingest import Ingested, ingest, path_name
from moot_knowledge.language import language_of
from moot_knowledge.outside.tracer import Tracer
from moot_knowledge.search.found import Found
from moot_orchestrator import markdown
from moot_orchestrator.asking import Models
from moot_orchestrator.brief import Brief
from moot_orchestrator.loop import Engine
from moot_orchestrator.prompting import Prompts

if TYPE_CHECKING:
    from moot_knowledge.library import Library

logger = logging.getLogger("moot")
Watcher = Callable[[Debate], None]
DEFAULT_COLLECTION = "default"


class Summary(BaseModel, frozen=True):
    id: str
    question: str
    status: Status
    turns: int


def _ignore(_: Debate) -> None:
    pass


@dataclass(frozen=True)
class Session:
    """A connection to one moot home. Get one from `connect`."""

    settings: Settings
    engine: Engine
    embedder: Embedder

    async def ingest(self, path: str | Path, collection: str = DEFAULT_COLLECTION) -> Ingested:
        """Bring `collection` up to date with the documents at `path`."""
        arguments = (Path(path), collection, self.settings.encoding)
        return await ingest(self.engine.store, self.embedder, *arguments)

    async def collections(self) -> list[Collection]:
        return await collections.listed(self.engine.store)

    async def reindex(self, collection: str = DEFAULT_COLLECTION) -> Collection:
        """Embed a collection's stored text again, with the model of the settings."""
        name = await self._collection(collection)
        return await collections.reindex(self.engine.store, self.embedder, name)

    async def remove(self, collection: str) -> Collection:
        """Remove a collection. Old briefs keep their quotes."""
        await self.engine.merger.catch_up()  # so that the graph shows which documents are cited
        return await collections.remove(self.engine.store, await self._collection(collection))

    async def debate(
        self,
        question: str,
        *,
        docs: str | Path | None = None,
        collection: str | None = None,
        stance: Side = "for",
        as_of: date | None = None,
        protocol: str = "triad",
        watch: Watcher = _ignore,
        **rules: Any,
    ) -> Brief:
        """Argue `question`. Further keywords, such as `rounds=8`, override the settings' rules."""
        question, chosen = check_request(self.settings, question, docs, protocol, rules)
        report = await self._prepare(docs, collection)
        reach = await Reach.of(self.engine.store, self.embedder, report, chosen, as_of)
        opening = reach.opening(question, self.settings, protocol=protocol, stance=stance)
        debate = await self.engine.open(opening)
        watch(debate)
        return await self.resume(debate.id, watch)

    async def check(
        self,
        statement: str,
        *,
        docs: str | Path | None = None,
        collection: str | None = None,
        as_of: date | None = None,
        watch: Watcher = _ignore,
        **rules: Any,
    ) -> Brief:
        """Whether the documents bear `statement` out. Further keywords override the rules."""
        return await self.debate(
            statement,
            docs=docs,
            collection=collection,
            as_of=as_of,
            protocol="check",
            watch=watch,
            **rules,
        )

    async def check_all(
        self,
        statements: Sequence[str],
        *,
        docs: str | Path | None = None,
        collection: str | None = None,
        as_of: date | None = None,
        again: bool = False,
        **rules: Any,
    ) -> AsyncGenerator[Brief, None]:
        """A brief for each, in order. What an earlier run checked is not checked again."""
        texts = [check_text(text, "statement") for text in statements]
        chosen = check_rules(self.settings, docs, rules)
        report = await self._prepare(docs, collection)
        reach = await Reach.of(self.engine.store, self.embedder, report, chosen, as_of)
        await self.engine.models.forget()
        briefs = batch.check_all(self.engine, reach, self.settings, texts, bool(as_of), again)
        async with aclosing(briefs):
            async for debate in briefs:
                yield await self._marked(debate)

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

    async def resume(self, debate: str, watch: Watcher = _ignore) -> Brief:
        """Go on from the last stored turn. A finished debate gives its brief again."""
        [found] = await self.status(debate)
        await self.engine.models.forget()
        return await self._marked(await self.engine.advance(found.id, watch))

    async def stop(self, debate: str) -> Summary:
        """Pause a running debate after its current step, and wait for that."""
        [found] = await self.status(debate)
        if found.status == "running":
            await lease.request(self.engine.store, found.id, "stop")
        while found.status == "running":
            await asyncio.sleep(0.3)
            [found] = await self.status(found.id)
        return found

    async def synthesize(self, debate: str, watch: Watcher = _ignore) -> Brief:
        """Close a debate now, with a brief from the anchors that it has."""
        [found] = await self.status(debate)
        if (await self.engine.log.read(found.id)).close is None:
            await lease.request(self.engine.store, found.id, "synthesize")
        while True:
            try:
                return await self.resume(found.id, watch)
            except Conflict:
                await asyncio.sleep(0.5)  # its driver has the request

    async def brief(self, debate: str) -> Brief:
        return await self._marked(await self._read(debate))

    async def markdown(self, debate: str) -> str:
        """The brief as it was written at the close, or as the debate stands.

        It is written again only to mark quotes that have been superseded.
        """
        state = await self._read(debate)
        brief = await self._marked(state)
        if state.close and brief == _brief(state):
            return state.close.markdown
        return markdown.render(brief)

    async def transcript(self, debate: str) -> list[Turn]:
        return list((await self._read(debate)).turns.values())

    async def status(self, debate: str | None = None) -> list[Summary]:
        """All debates, newest first, or the one whose id starts with `debate`."""
        rows = await self.engine.store.read("log/debates", prefix=debate or "")
        if debate is not None and len(rows) != 1:
            raise BadInput(f"{len(rows)} debates have an id like {debate}. See `moot status`.")
        for row in rows:
            if row["status"] == "running" and not lease.alive(row["holder"]):
                row["status"] = "stopped"
        return [Summary.model_validate(row) for row in rows]

    async def query(
        self, cypher: str, parameters: Mapping[str, Any] | None = None
    ) -> list[dict[str, Any]]:
        """Run read-only Cypher on a graph that holds every acknowledged turn."""
        await self.engine.merger.catch_up()
        return await readonly.query(self.engine.store, cypher, parameters or {})

    async def _prepare(self, docs: str | Path | None, collection: str | None) -> Ingested:
        """`docs` alone is a collection of its own, named by its path."""
        if docs:
            return await self.ingest(docs, collection or path_name(Path(docs)))
        return Ingested(collection or DEFAULT_COLLECTION)

    async def _marked(self, debate: Debate) -> Brief:
        collection = debate.open.corpus.collection
        return await superseded.marked(self.engine.store, collection, _brief(debate))

    async def _collection(self, name: str) -> str:
        """A collection that `docs=` made is named by its full path, but any spelling finds it."""
        names = {collection.name for collection in await self.collections()}
        return (
            path_name(Path(name)) if name not in names and path_name(Path(name)) in names else name
        )

    async def _read(self, debate: str) -> Debate:
        [found] = await self.status(debate)
        return await self.engine.log.read(found.id)


@asynccontextmanager
async def connect(settings: Settings | None = None) -> AsyncIterator[Session]:
    """Connect to the configured Neo4j, or to moot's own, which is started if need be."""
    chosen = settings or Settings.load()
    embedder = Embedder(chosen.cache, chosen.embedding_model, chosen.embedding_library)
    models = Models(
        lambda role: asyncio.to_thread(servers.model, chosen, role), Prompts(chosen.prompts)
    )
    async with store.connect(await asyncio.to_thread(servers.neo4j, chosen)) as graph:
        log = Log(graph)
        merger = Merger(graph, log)

        async def library(opening: Open) -> "Library":
            collection = opening.corpus.collection
            return await open_library(graph, embedder, collection, opening.rules, opening.as_of)

        tracer = Tracer(graph, embedder, chosen.outside)
        protocols = {name: protocol.next_steps for name, protocol in PROTOCOLS.items()}
        engine = Engine(graph, log, merger, models, protocols, library, tracer)
        merging = asyncio.create_task(merger.every(chosen.merge_seconds))
        try:
            yield Session(chosen, engine, embedder)
        finally:
            merging.cancel()
            await models.forget()


def _brief(debate: Debate) -> Brief:
    if debate.close:
        return Brief.model_validate(debate.close.brief)
    return PROTOCOLS[debate.open.protocol].report(debate)
