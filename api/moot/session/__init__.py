"""The one place where the parts are wired, and the async Python API."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from moot import servers
from moot.checks import PROTOCOLS
from moot.queue import Queue
from moot.reach import open_library
from moot.session.base import Summary
from moot.session.documents import DEFAULT_COLLECTION
from moot.session.keeping import Keeping
from moot.session.objecting import Objecting
from moot.session.reading import Reading
from moot.session.reviewing import Reviewing
from moot.settings import Settings
from moot_graph import store
from moot_graph.log import Log
from moot_graph.merger import Merger
from moot_graph.moves import Open
from moot_knowledge.embeddings import Embedder
from moot_knowledge.outside.tracer import Tracer
from moot_knowledge.tools.toolbox import Toolbox
from moot_orchestrator.loop import Engine
from moot_orchestrator.models import Models
from moot_orchestrator.prompting import Prompts
from moot_orchestrator.steps import Beyond

if TYPE_CHECKING:
    from moot_knowledge.library import Library

__all__ = ["DEFAULT_COLLECTION", "Session", "Summary", "connect"]


class Session(Reading, Keeping, Objecting, Reviewing):
    """A connection to one moot home. Get one from `connect`."""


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
        allowed = {tool for specialist in chosen.specialists.values() for tool in specialist.tools}
        beyond = Beyond(tracer, Toolbox(graph, embedder, chosen.mcp, allowed), chosen.webhook)
        protocols = {name: protocol.next_steps for name, protocol in PROTOCOLS.items()}
        engine = Engine(graph, log, merger, models, protocols, library, beyond)
        merging = asyncio.create_task(merger.every(chosen.merge_seconds))
        try:
            yield Session(chosen, engine, embedder, Queue(graph, chosen))
        finally:
            merging.cancel()
            await models.close()
