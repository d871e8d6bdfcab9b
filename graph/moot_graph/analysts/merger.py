"""Buffer B: merges acknowledged turns into the analysts' graph, behind a watermark."""

import asyncio
import logging

from moot_graph.analysts import projection
from moot_graph.errors import MootError
from moot_graph.state import Debate
from moot_graph.storage.hash_chain import Newer
from moot_graph.storage.log import Damaged, Log
from moot_graph.storage.store import Store

log = logging.getLogger("moot")
DROPPED_AT_ONCE = 2000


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
        while True:
            await asyncio.sleep(seconds)
            try:
                await self.flush()
            except MootError as error:
                log.debug("The analysts' graph is behind: %s", error)

    async def flush(self, only: str | None = None) -> None:
        """Merge the debates that have been noted, or `only` that one."""
        for key in [only] if only else list(self._behind):
            async with self._merging:
                if debate := self._behind.get(key):
                    await self.merge(debate)
                    if self._behind[key] is debate:
                        del self._behind[key]

    async def merge(self, debate: Debate) -> None:
        rows = projection.rows(debate)
        for violation in rows["debate"]["violations"]:
            log.warning("Debate %s is inconsistent. %s", debate.id, violation)
        await self._store.write("analysts/merge", rows=rows)

    async def catch_up(self) -> None:
        """Merge every debate whose log is ahead, whichever process wrote it."""
        for row in await self._store.read("analysts/behind"):
            try:
                await self.merge(await self._turns.read(row["id"]))
            except (Damaged, Newer) as error:
                log.warning("%s", error)

    async def rebuild(self) -> None:
        """Debate nodes go first, so whatever an interruption leaves is merged again."""
        for query in ("analysts/drop_debates", "analysts/drop_parts"):
            while (await self._store.write(query, limit=DROPPED_AT_ONCE))[0]["done"]:
                pass
        await self.catch_up()
