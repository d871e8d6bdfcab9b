"""Buffer B: merges acknowledged turns into the analysts' graph, behind a watermark."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from neo4j.exceptions import Neo4jError

from moot_graph.analysts import projection
from moot_graph.chores import IN_BACKGROUND, Chore
from moot_graph.errors import MootError, one_line
from moot_graph.state import Debate
from moot_graph.storage.hash_chain import Newer
from moot_graph.storage.log import Damaged, Log
from moot_graph.storage.store import Store

log = logging.getLogger("moot")
DROPPED_AT_ONCE = 2000


class Behind(MootError):
    """Neo4j refused a debate's graph. Its log is whole."""


class Merger:
    def __init__(self, store: Store, turns: Log) -> None:
        self._store = store
        self._turns = turns
        self._behind: dict[str, Debate] = {}
        self._merging = asyncio.Lock()

    def note(self, debate: Debate) -> None:
        """Only a debate's newest state is kept, however far behind the graph is."""
        self._behind[debate.id] = debate

    async def every(self, seconds: float) -> None:
        IN_BACKGROUND.set(True)
        merging = Chore("Updating the analysts' graph")
        while True:
            await asyncio.sleep(seconds)
            with merging:
                await _each(list(self._behind), self._merge_noted)

    async def flush(self, only: str | None = None) -> None:
        """Merge the noted debates, or `only` that one. One that is refused stays noted."""
        try:
            await _each([only] if only else list(self._behind), self._merge_noted)
        except Behind as error:
            log.warning("%s", error)

    async def merge(self, debate: Debate) -> None:
        rows = projection.rows(debate)
        for violation in rows["debate"]["violations"]:
            log.warning("Debate %s is inconsistent. %s", debate.id, violation)
        try:
            await self._store.write("analysts/merge", rows=rows)
        except Neo4jError as error:
            raise Behind(
                f"The graph lacks turns of debate {debate.id}, since Neo4j refused them: "
                f"{one_line(error.message or error)}. Its log is whole. See `moot verify`."
            ) from error
        if debate.status != "running":  # whose next turn would only mark it again
            await self._store.write("analysts/unmark", debate=debate.id)

    async def catch_up(self) -> None:
        """Merge every debate whose log is ahead, whichever process wrote it."""
        behind = await self._store.read("analysts/behind")
        await _each((row["id"] for row in behind), self._merge_stored)

    async def rebuild(self) -> None:
        """A node that another application links to is emptied and filled again: the link stays."""
        await self._until_done("analysts/clear", links=projection.LINKS)
        with suppress(Behind):  # the check that follows says so
            await self.catch_up()
        await self._until_done("analysts/drop_emptied")

    async def _until_done(self, query: str, **parameters: object) -> None:
        while (await self._store.write(query, limit=DROPPED_AT_ONCE, **parameters))[0]["done"]:
            pass

    async def _merge_noted(self, key: str) -> None:
        async with self._merging:
            if debate := self._behind.get(key):
                await self.merge(debate)
                if self._behind[key] is debate:
                    del self._behind[key]

    async def _merge_stored(self, key: str) -> None:
        try:
            await self.merge(await self._turns.read(key))
        except (Damaged, Newer) as error:
            log.warning("%s", error)


async def _each(debates: Iterable[str], merge: Callable[[str], Awaitable[None]]) -> None:
    """One that is refused does not hold up the others."""
    refusal = None
    for debate in debates:
        try:
            await merge(debate)
        except Behind as error:
            refusal = refusal or error
    if refusal:
        raise refusal
