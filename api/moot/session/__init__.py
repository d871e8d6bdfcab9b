"""The one place where the parts are wired, and the async Python API."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING

from moot import servers
from moot.lookups import Summary
from moot.protocol_list import PROTOCOLS
from moot.queue.marks import Queue
from moot.session import (
    access_tokens,
    backups,
    briefs,
    collections,
    debate_list,
    debates,
    framing,
    history,
    home,
    ingestion,
    labels,
    objections,
)
from moot.session.home import Home
from moot.session.ingestion import DEFAULT_COLLECTION
from moot.session.model_identity import identify
from moot.session.reach import open_library
from moot.settings import Settings
from moot_graph.analysts.merger import Merger
from moot_graph.moves import Open
from moot_graph.storage import store
from moot_graph.storage.log import Log
from moot_knowledge.collections import home_uploads
from moot_knowledge.mcp_tools.toolbox import Toolbox
from moot_knowledge.models.embeddings import Embedder
from moot_knowledge.outside.tracer import Tracer
from moot_orchestrator.llm.pool import Models
from moot_orchestrator.llm.templates import Prompts
from moot_orchestrator.loop import Engine
from moot_orchestrator.steps import Beyond

if TYPE_CHECKING:
    from moot_knowledge.library import Library

__all__ = ["DEFAULT_COLLECTION", "Session", "Summary", "connect"]


class Session(Home):
    """A connection to one moot home. Get one from `connect`.

    Each method is a plain function of the module that it names.
    """

    debate = debates.debate
    open = debates.open_debate
    frame = framing.frame
    check = debates.check
    check_all = debates.check_all
    resume = debates.resume
    stop = debates.stop
    synthesize = debates.synthesize
    rule = debates.rule

    status = home.status
    query = home.query

    page = debate_list.page

    brief = briefs.brief
    markdown = briefs.as_markdown
    export = briefs.export
    transcript = briefs.transcript
    graph = briefs.graph
    entropy = briefs.entropy
    provenance = briefs.provenance_of

    anchors = history.anchors
    whatif = history.suppose
    diff = history.diff
    stale = history.stale
    refresh = history.refresh

    ingest = ingestion.ingest_path
    reread = collections.reread
    upload = collections.upload
    documents = collections.list_documents
    search = collections.search
    reindex = collections.reindex
    retract = collections.retract
    discard = collections.discard
    remove = collections.remove
    collections = collections.list_collections

    challenge = objections.challenge
    exercise = objections.exercise
    answer = objections.answer
    objections = objections.list_objections

    sample = labels.draw_sample
    label = labels.add_label
    import_labels = labels.import_labels
    dashboard = labels.summarise
    train_heads = labels.train_heads
    diagnose = labels.diagnose
    labels = labels.list_labels

    verify = backups.verify
    backup = backups.write_backup
    restore = backups.restore_backup
    dependents = backups.dependents
    delete = backups.delete

    tokens = access_tokens.list_tokens
    create_token = access_tokens.create_token
    revoke_token = access_tokens.revoke_token


@asynccontextmanager
async def connect(settings: Settings | None = None) -> AsyncIterator[Session]:
    """Connect to the configured Neo4j, or to moot's own, which is started if need be."""
    chosen = settings or Settings.load()
    named = "embedding_model" in chosen.model_fields_set
    embedder = Embedder(chosen.cache, chosen.embedding_model, chosen.embedding_library, not named)
    models = Models(
        lambda role: asyncio.to_thread(servers.model, chosen, role),
        Prompts(chosen.prompts),
        partial(servers.planned, chosen),
    )
    async with store.connect(await asyncio.to_thread(servers.neo4j, chosen)) as graph:
        await home_uploads.take_in(graph, chosen.home)
        log = Log(graph)
        merger = Merger(graph, log)

        async def library(opening: Open) -> "Library":
            collection = opening.corpus.collection
            found = await open_library(graph, embedder, collection, opening.rules, opening.as_of)
            return found.asked(opening.question)

        tracer = Tracer(graph, embedder, chosen.outside)
        allowed = {tool for specialist in chosen.specialists.values() for tool in specialist.tools}
        beyond = Beyond(tracer, Toolbox(graph, embedder, chosen.mcp, allowed), chosen.webhook)
        protocols = {name: protocol.next_steps for name, protocol in PROTOCOLS.items()}
        engine = Engine(
            graph,
            log,
            merger,
            models,
            protocols,
            library,
            beyond,
            partial(identify, chosen, models),
        )
        merging = asyncio.create_task(merger.every(chosen.merge_seconds))
        try:
            yield Session(chosen, engine, embedder, Queue(graph, chosen))
        finally:
            merging.cancel()
            await models.close()
