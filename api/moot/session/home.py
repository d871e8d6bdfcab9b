"""A connection's parts, and reading what a home holds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from pydantic import BaseModel

from moot.queue.marks import Queue
from moot.settings import Settings
from moot_graph.analysts import readonly
from moot_graph.errors import NotFound
from moot_graph.state import Debate, Status
from moot_graph.storage import lease
from moot_graph.storage.store import Row
from moot_knowledge.models.embeddings import Embedder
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
class Home:
    settings: Settings
    engine: Engine
    embedder: Embedder
    queue: Queue


async def status(home: Home, debate: str | None = None) -> list[Summary]:
    """All debates, newest first, or the one whose id starts with `debate`."""
    rows = await home.engine.store.read("log/debates", prefix=debate or "")
    if debate is not None and len(rows) != 1:
        raise NotFound(f"{len(rows)} debates have an id like {debate}. See `moot status`.")
    return [Summary.of(row) for row in rows]


async def query(
    home: Home, cypher: str, parameters: Mapping[str, Any] | None = None
) -> list[dict[str, Any]]:
    """Run read-only Cypher on a graph that holds every acknowledged turn."""
    await home.engine.merger.catch_up()
    return await readonly.query(home.engine.store, cypher, parameters or {})


async def read(home: Home, debate: str) -> Debate:
    [found] = await status(home, debate)
    return await home.engine.log.read(found.id)
