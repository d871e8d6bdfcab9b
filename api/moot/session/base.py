"""A connection's parts, and reading what a home holds."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from pydantic import BaseModel

from moot import superseded
from moot.checks import PROTOCOLS
from moot.queue import Queue
from moot.settings import Settings
from moot_graph import lease, readonly
from moot_graph.errors import NotFound
from moot_graph.moves import Turn
from moot_graph.state import Debate, Status
from moot_graph.store import Row
from moot_knowledge import uploads
from moot_knowledge.embeddings import Embedder
from moot_knowledge.tools.options import COLLECTION
from moot_orchestrator import markdown
from moot_orchestrator.brief import Brief
from moot_orchestrator.loop import Engine

Watcher = Callable[[Debate], None]


class Summary(BaseModel, frozen=True):
    id: str
    question: str
    status: Status
    turns: int

    @classmethod
    def of(cls, row: Row) -> Self:
        """The log says "running" until a close or a halt, whether or not anyone drives it."""
        status = row["status"]
        if status != "complete" and not lease.alive(row["holder"]):
            status = "queued" if row["queued"] else "stopped" if status == "running" else status
        elif status == "suspended" or (status != "complete" and row["queued"]):
            status = "running"
        return cls.model_validate(row | {"status": status})


def ignore(_: Debate) -> None:
    pass


@dataclass(frozen=True)
class Base:
    settings: Settings
    engine: Engine
    embedder: Embedder
    queue: Queue
    uploading: dict[str, asyncio.Lock] = field(default_factory=lambda: defaultdict(asyncio.Lock))

    async def brief(self, debate: str) -> Brief:
        [found] = await self.status(debate)
        state = await self.engine.log.read(found.id)
        brief = await self._marked(state)
        return brief if state.close else brief.model_copy(update={"status": found.status})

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
            raise NotFound(f"{len(rows)} debates have an id like {debate}. See `moot status`.")
        return [Summary.of(row) for row in rows]

    async def query(
        self, cypher: str, parameters: Mapping[str, Any] | None = None
    ) -> list[dict[str, Any]]:
        """Run read-only Cypher on a graph that holds every acknowledged turn."""
        await self.engine.merger.catch_up()
        return await readonly.query(self.engine.store, cypher, parameters or {})

    async def _marked(self, debate: Debate) -> Brief:
        own = debate.open.corpus.collection
        collections = [own, uploads.of_objections(own), *debate.open.rules.priors_from, COLLECTION]
        return await superseded.marked(self.engine.store, collections, _brief(debate))

    async def _read(self, debate: str) -> Debate:
        [found] = await self.status(debate)
        return await self.engine.log.read(found.id)


def _brief(debate: Debate) -> Brief:
    if debate.close:
        return Brief.model_validate(debate.close.brief)
    return PROTOCOLS[debate.open.protocol].brief(debate)
