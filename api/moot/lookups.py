"""`status` and `query`, which need the database alone, and so start without the rest of moot."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Self, TypeVar

from pydantic import BaseModel

from moot import servers
from moot.settings import Settings
from moot_graph.analysts import readonly
from moot_graph.analysts.merger import Merger
from moot_graph.errors import NotFound
from moot_graph.state import Status
from moot_graph.storage import lease, store
from moot_graph.storage.log import Log
from moot_graph.storage.store import Row, Store

T = TypeVar("T")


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


def run(work: Callable[[Store], Awaitable[T]]) -> T:
    address = servers.neo4j(Settings.load())

    async def connected() -> T:
        async with store.connect(address) as graph:
            return await work(graph)

    return asyncio.run(connected())


async def status(graph: Store, debate: str | None = None) -> list[Summary]:
    rows = await graph.read("log/debates", prefix=debate or "")
    if debate is not None and len(rows) != 1:
        raise NotFound(f"{len(rows)} debates have an id like {debate}. See `moot status`.")
    return [Summary.of(row) for row in rows]


async def query(graph: Store, cypher: str, parameters: Mapping[str, Any]) -> list[Row]:
    await Merger(graph, Log(graph)).catch_up()
    return await readonly.query(graph, cypher, parameters)
