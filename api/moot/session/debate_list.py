"""Debates as a list, page by page."""

import asyncio
from datetime import datetime

from pydantic import BaseModel

from moot.lookups import Summary
from moot.session.home import Home
from moot.session.outdated import causes, versions
from moot_graph.state import Status
from moot_graph.verdict import Verdict

CURSOR = r"^[0-9]{1,18}\.[a-z0-9]+$"


LAST = 2**62


class Listed(Summary, frozen=True):
    opened: datetime
    protocol: str | None
    collection: str | None
    verdict: Verdict | None
    parent: str | None
    stale: bool = False
    newest: str | None = None  # the version that supersedes it


class Page(BaseModel, frozen=True):
    items: list[Listed]
    next: str | None  # the cursor of the next page


async def page(
    home: Home,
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
    await home.engine.merger.catch_up()
    filters = {"status": status, "verdict": verdict, "protocol": protocol}
    wanted = {"words": text.lower().split(), "collection": collection, "limit": limit + 1}
    opened, _, last = (cursor or f"{LAST}.").partition(".")
    start = {"opened": int(opened), "id": last}
    found: list[tuple[str, Listed]] = []
    while len(found) <= limit and (
        rows := await home.engine.store.read("log/page", **filters, **wanted, **start)
    ):
        start = {name: rows[-1][name] for name in start}
        each = ((f"{row['opened']}.{row['id']}", Listed.of(row)) for row in rows)
        found += [(place, one) for place, one in each if status in (None, one.status)]
    items = await asyncio.gather(*(_marked(home, one) for _, one in found[:limit]))
    return Page(items=items, next=found[limit - 1][0] if len(found) > limit else None)


async def _marked(home: Home, one: Listed) -> Listed:
    why, later = await causes(home, one.id), await versions(home, one.id)
    return one.model_copy(update={"stale": bool(why), "newest": later[-1].id if later else None})
