"""A connection's parts, and reading what a home holds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from moot import lookups
from moot.lookups import Summary
from moot.queue.marks import Queue
from moot.settings import Settings
from moot_graph.state import Debate
from moot_knowledge.models.embeddings import Embedder
from moot_orchestrator.loop import Engine

Watcher = Callable[[Debate], None]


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
    return await lookups.status(home.engine.store, debate)


async def query(
    home: Home, cypher: str, parameters: Mapping[str, Any] | None = None
) -> list[dict[str, Any]]:
    """Run read-only Cypher on a graph that holds every acknowledged turn."""
    return await lookups.query(home.engine.store, cypher, parameters or {})


async def read(home: Home, debate: str) -> Debate:
    [found] = await status(home, debate)
    return await home.engine.log.read(found.id)
