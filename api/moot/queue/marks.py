"""The debates that wait or run while nobody watches.

The queue is in Neo4j, so it outlives any process. Temporal, where it is configured, is only told
of it, and is told again if it forgets.
"""

import asyncio
import logging
import time
from contextlib import suppress
from functools import cached_property
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

from moot.settings import Settings
from moot_graph.chores import Chore
from moot_graph.errors import BadInput, Lost, MootError
from moot_graph.storage import lease
from moot_graph.storage.store import Store

if TYPE_CHECKING:
    from moot.cluster.temporal import Temporal

logger = logging.getLogger("moot")
SWEEP_SECONDS = 15
SWEPT_AT_ONCE = 100
POLL_SECONDS = 0.3


class Place(NamedTuple):
    debate: str
    mark: int  # tells this place from a later one of the same debate


def temporal(settings: Settings) -> "Temporal":
    if not settings.temporal_address:
        raise BadInput("Workers need Temporal. Set MOOT_TEMPORAL_ADDRESS, like localhost:7233.")
    if not find_spec("temporalio"):
        raise BadInput('Temporal is an extra. Run `pip install ".[temporal]"` in moot\'s folder.')
    from moot.cluster.temporal import Temporal

    return Temporal(settings)


class Queue:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self._settings = store, settings
        self.on_temporal = bool(settings.temporal_address)

    @cached_property
    def temporal(self) -> "Temporal":
        return temporal(self._settings)

    async def add(self, debate: str) -> None:
        await self._store.write("log/enqueue", debate=debate, mark=time.time_ns())

    async def wake(self, debate: str) -> None:
        """Have the workers look at a debate now. Where that fails, a sweep makes up for it."""
        if self.on_temporal:
            try:
                await self.temporal.start(debate, wake=True)
            except MootError as error:
                logger.warning("The workers hear of debate %s later. %s", debate, error)

    async def remove(self, debate: str, mark: int | None = None) -> None:
        await self._store.write("log/dequeue", debate=debate, mark=mark)

    async def mark(self, debate: str) -> int | None:
        rows = await self._store.read("log/mark", debate=debate)
        return rows[0]["mark"] if rows else None

    async def length(self) -> int:
        return int((await self._store.read("log/queue_length"))[0]["length"])

    async def waiting(self, most: int) -> list[Place]:
        """The oldest that nobody is driving."""
        [row] = await self._store.read("log/queue", most=most)
        free = (Place(name, mark) for name, mark, holder in row["queue"] if not lease.alive(holder))
        return sorted(free, key=lambda place: place.mark)[:most]

    async def left(self, debate: str) -> None:
        """Wait until the debate is out of the queue."""
        while True:
            with suppress(Lost):
                if await self.mark(debate) is None:
                    return
            await asyncio.sleep(POLL_SECONDS)

    async def sweep(self) -> None:
        """Keeps starting the workflows that Temporal never got, or has lost."""
        sweeping = Chore("Telling Temporal of the queue")
        while True:
            with sweeping:
                for place in await self.waiting(SWEPT_AT_ONCE):
                    await self.temporal.start(place.debate, wake=False)
            await asyncio.sleep(SWEEP_SECONDS)
