"""Debates as a reader looks at them: in a list, as a graph, node by node, or as a file."""

import asyncio
from datetime import datetime

from pydantic import BaseModel

from moot import exports
from moot.session.base import Summary
from moot.session.history import History
from moot_graph import network
from moot_graph.errors import BadInput
from moot_graph.network import Course, Network
from moot_graph.state import Status
from moot_graph.verdict import Verdict
from moot_orchestrator import provenance
from moot_orchestrator.provenance import Provenance

CURSOR = r"^[0-9]{1,18}\.[a-z0-9]+$"
LAST = 2**62


class Listed(Summary, frozen=True):
    opened: datetime
    protocol: str | None
    collection: str | None
    verdict: Verdict | None
    parent: str | None
    stale: bool = False


class Page(BaseModel, frozen=True):
    items: list[Listed]
    next: str | None  # the cursor of the next page


class Reading(History):
    async def page(
        self,
        *,
        text: str = "",
        status: Status | None = None,
        verdict: Verdict | None = None,
        protocol: str | None = None,
        collection: str | None = None,
        cursor: str | None = None,
        limit: int = 20,
    ) -> Page:
        """Debates, newest first. New ones do not shift the pages after a `cursor`."""
        await self.engine.merger.catch_up()
        filters = {"status": status, "verdict": verdict, "protocol": protocol}
        wanted = {"words": text.lower().split(), "collection": collection, "limit": limit + 1}
        opened, _, last = (cursor or f"{LAST}.").partition(".")
        start = {"opened": int(opened), "id": last}
        found: list[tuple[str, Listed]] = []
        while len(found) <= limit and (
            rows := await self.engine.store.read("log/page", **filters, **wanted, **start)
        ):
            start = {name: rows[-1][name] for name in start}
            each = ((f"{row['opened']}.{row['id']}", Listed.of(row)) for row in rows)
            found += [(place, one) for place, one in each if status in (None, one.status)]
        items = [one for _, one in found[:limit]]
        causes = await asyncio.gather(*(self.causes(one.id) for one in items))
        marked = zip(items, causes, strict=True)
        return Page(
            items=[one.model_copy(update={"stale": bool(why)}) for one, why in marked],
            next=found[limit - 1][0] if len(found) > limit else None,
        )

    async def graph(self, debate: str, turn: int | None = None) -> Network:
        """The debate's nodes and edges, now or as they were after `turn`."""
        return network.network(await self._read(debate), turn)

    async def entropy(self, debate: str) -> list[Course]:
        return network.courses(await self._read(debate))

    async def provenance(self, debate: str, node: str) -> Provenance:
        """The claims behind a node, each with its challenges and its quotes in their sources."""
        return await provenance.trace(self.engine.store, await self._read(debate), node)

    async def export(self, debate: str, form: str) -> bytes:
        if form not in exports.FORMATS:
            raise BadInput(f"There is no format {form}. Use one of: {', '.join(exports.FORMATS)}.")
        state = await self._read(debate)
        case = exports.Case(state, await self.brief(state.id), await self.markdown(state.id))
        return await asyncio.to_thread(exports.write, case, form)
