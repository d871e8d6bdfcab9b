"""Finds out whether a brief is stale, or has a newer version."""

import asyncio

from moot.session.home import Home
from moot_orchestrator.protocols import reopening
from moot_orchestrator.report import notice
from moot_orchestrator.report.brief import Brief, Cause, Outdated
from moot_orchestrator.report.notice import Version


async def outdated(home: Home, brief: Brief) -> Outdated | None:
    found = await asyncio.gather(causes(home, brief.id), versions(home, brief.id))
    return notice.outdated(brief, *found)


async def causes(home: Home, debate: str) -> list[Cause]:
    """Why the brief with this whole id is stale, going by the stored documents."""
    rows = await home.engine.store.read("anchors/stale", debate=debate)
    return [Cause(**cause) for row in rows for cause in row["causes"]]


async def versions(home: Home, debate: str) -> list[Version]:
    """Its closed later versions, the newest last."""
    rows = await home.engine.store.read(
        "anchors/versions", debate=debate, objection=reopening.key("")
    )
    return [Version(**row) for row in rows]
