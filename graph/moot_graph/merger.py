"""Buffer B: merges acknowledged turns into the analysts' graph, behind a watermark."""

import asyncio
import logging

from moot_graph import projection
from moot_graph.errors import MootError
from moot_graph.log import Log
from moot_graph.state import Debate
from moot_graph.store import Store

log = logging.getLogger("moot")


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

    async def flush(self) -> None:
        async with self._merging:
            for debate in list(self._behind.values()):
                rows = projection.rows(debate)
                for violation in rows["debate"]["violations"]:
                    log.warning("Debate %s is inconsistent. %s", debate.id, violation)
                await self._store.write("analysts/merge", rows=rows)
                if self._behind[debate.id] is debate:
                    del self._behind[debate.id]

    async def catch_up(self) -> None:
        """Merge every debate whose log is ahead, whichever process wrote it."""
        for row in await self._store.read("analysts/behind"):
            self.note(await self._turns.read(row["id"]))
            await self.flush()
