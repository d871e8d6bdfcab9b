"""Using earlier debates: their anchors, what they rest on, and what has changed since."""

import logging
from collections.abc import Sequence
from datetime import date
from typing import Any

from pydantic import BaseModel

from moot.requests.validation import check_search
from moot.session import versions
from moot.session.briefs import marked_brief
from moot.session.collections import resolve
from moot.session.debates import resume
from moot.session.home import Home, Watcher, ignore, read
from moot.session.reach import open_library
from moot_graph.analysts.projection import node_parts
from moot_graph.errors import BadInput
from moot_graph.standing import standing
from moot_graph.state import Debate
from moot_graph.verdict import Verdict
from moot_knowledge.collections import catalogue
from moot_knowledge.search.floors import default_focus
from moot_orchestrator.history import difference, whatif
from moot_orchestrator.history.difference import Difference
from moot_orchestrator.history.whatif import WhatIf
from moot_orchestrator.report import claim_entries
from moot_orchestrator.report.brief import Brief, Cause, Claim, Outdated

logger = logging.getLogger("moot")


class Anchor(Claim, frozen=True):
    debate: str
    question: str
    collection: str
    score: float
    outdated: Outdated | None  # of its debate's brief


class Stale(BaseModel, frozen=True):
    id: str
    question: str
    verdict: Verdict
    causes: list[Cause]


async def anchors(
    home: Home, text: str, *, collection: str | None = None, top: int = 10, **filters: Any
) -> list[Anchor]:
    """The standing anchors nearest to `text`, from one collection or from all."""
    text, rules = check_search(home.settings, text, None, "support", top, None, filters)
    await home.engine.merger.catch_up()
    names = [await resolve(home, collection)] if collection else await _searchable(home)
    near = []
    for name in names:
        library = await open_library(
            home.engine.store, home.embedder, name, rules, date.today(), results=True
        )
        library = library.asked(text)
        floor = home.settings.focus or default_focus(library.embedder.model)
        near += await library.anchored(text, floor, in_full=False)
    best = {(h.quote.document, h.quote.fingerprint): (h.score, row) for h, row in near}
    # A claim is as near as the nearest of its quotes.
    claims = {row["claim"]: score for score, row in sorted(best.values(), key=lambda p: p[0])}
    found: list[Anchor] = []
    for key, score in sorted(claims.items(), key=lambda pair: -pair[1]):
        if len(found) == top:
            break
        name, own = node_parts(key)
        debate = await home.engine.log.read(name)
        claim = claim_entries.entry(debate, standing(debate, own))
        if claim.status != "anchor":  # it fell, and only a finding of it is still weighed
            continue
        where = {"question": debate.open.question, "collection": debate.open.corpus.collection}
        notice = (await marked_brief(home, debate)).outdated
        found.append(Anchor(**dict(claim), **where, debate=debate.id, score=score, outdated=notice))
    return found


async def suppose(home: Home, debate: str, without: str | Sequence[str]) -> WhatIf:
    """The anchors and verdict without these sources, documents or nodes."""
    names = [without] if isinstance(without, str) else without
    state = await read(home, debate)
    notice = (await marked_brief(home, state)).outdated
    return whatif.suppose(state, names).model_copy(update={"outdated": notice})


async def diff(home: Home, before: str, after: str) -> Difference:
    old, new = await read(home, before), await read(home, after)
    briefs = await marked_brief(home, old), await marked_brief(home, new)
    return difference.between(*briefs, (old.open, new.open))


async def stale(home: Home) -> list[Stale]:
    """The briefs that rest on something that has changed, less those with a newer version."""
    await home.engine.merger.catch_up()
    for row in await home.engine.store.read("anchors/followed"):
        await versions.followed(home, row["collection"])
    return [Stale(**row) for row in await home.engine.store.read("anchors/stale", debate="")]


async def refresh(
    home: Home, debate: str, *, as_of: date | None = None, watch: Watcher = ignore
) -> Brief:
    """A new version of a brief. Only what has changed is put to a model again."""
    opened = await open_refresh(home, debate, as_of=as_of)
    watch(opened)
    return await resume(home, opened.id, watch)


async def open_refresh(home: Home, debate: str, *, as_of: date | None = None) -> Debate:
    """The new version, opened or unfinished, for `resume` to argue."""
    parent = await read(home, debate)
    if parent.close is None:
        raise BadInput(f"Debate {parent.id} is not finished. Run `moot resume {parent.id}`.")
    if newer := await home.engine.log.find(key := f"refresh/{parent.id}"):
        if newer.close is None:
            return newer
        if newer.status == "complete":
            raise BadInput(f"Debate {parent.id} has a newer version. Refresh {newer.id}.")
    return await home.engine.open(await versions.opening(home, parent, key, as_of))


async def _searchable(home: Home) -> list[str]:
    argued = {row["collection"] for row in await home.engine.store.read("anchors/followed")}
    held = [one for one in await catalogue.listed(home.engine.store) if one.name in argued]
    for other in (one for one in held if one.model != home.embedder.model):
        logger.warning("Left out %s, which has another embedding model.", other.name)
    return [one.name for one in held if one.model == home.embedder.model]
