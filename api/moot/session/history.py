"""Using earlier debates: their anchors, what they rest on, and what has changed since."""

import logging
from collections.abc import Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from moot.checks import check_search
from moot.reach import Reach, learnt, open_library
from moot.session.arguing import Arguing
from moot.session.base import Watcher, ignore
from moot_graph.errors import BadInput
from moot_graph.projection import node_parts
from moot_graph.standing import standing
from moot_graph.state import Debate
from moot_graph.verdict import Verdict
from moot_knowledge.ingest import Ingested
from moot_knowledge.search.floors import default_focus
from moot_orchestrator import difference, findings, inheritance, whatif
from moot_orchestrator.brief import Brief, Finding
from moot_orchestrator.difference import Difference
from moot_orchestrator.whatif import WhatIf

logger = logging.getLogger("moot")


class Anchor(Finding, frozen=True):
    debate: str
    question: str
    collection: str
    score: float


class Cause(BaseModel, frozen=True):
    claim: str
    cause: Literal["changed", "removed", "retracted", "overturned"]
    document: str
    quote: str
    reason: str | None  # of a retraction
    by: str | None  # the later claim that fell on the same sentence


class Stale(BaseModel, frozen=True):
    id: str
    question: str
    verdict: Verdict
    causes: list[Cause]


class History(Arguing):
    async def anchors(
        self, text: str, *, collection: str | None = None, top: int = 10, **filters: Any
    ) -> list[Anchor]:
        """The standing anchors nearest to `text`, from one collection or from all."""
        text, rules = check_search(self.settings, text, None, "support", top, None, filters)
        await self.engine.merger.catch_up()
        names = [await self._collection(collection)] if collection else await self._searchable()
        floor = self.settings.focus or default_focus(self.embedder.model)
        near = []
        for name in names:
            library = await open_library(
                self.engine.store, self.embedder, name, rules, date.today()
            )
            near += await library.anchored(text, floor, in_full=False)
        best = {(h.quote.document, h.quote.fingerprint): (h.score, row) for h, row in near}
        found = []
        for score, row in sorted(best.values(), key=lambda pair: -pair[0])[:top]:
            debate = await self.engine.log.read(row["debate"])
            claim = findings.finding(debate, standing(debate, node_parts(row["claim"])[1]))
            where = {"question": debate.open.question, "collection": debate.open.corpus.collection}
            found.append(Anchor(**dict(claim), **where, debate=debate.id, score=score))
        return found

    async def whatif(self, debate: str, without: str | Sequence[str]) -> WhatIf:
        """The anchors and verdict without these sources, documents or nodes."""
        names = [without] if isinstance(without, str) else without
        return whatif.suppose(await self._read(debate), names)

    async def diff(self, before: str, after: str) -> Difference:
        old, new = await self._read(before), await self._read(after)
        briefs = await self._marked(old), await self._marked(new)
        return difference.between(*briefs, (old.open, new.open))

    async def stale(self) -> list[Stale]:
        """The briefs that rest on something that has changed, less those with a newer version."""
        await self.engine.merger.catch_up()
        for row in await self.engine.store.read("anchors/followed"):
            await self._follow(row["collection"])
        return [Stale(**row) for row in await self.engine.store.read("anchors/stale", debate="")]

    async def causes(self, debate: str) -> list[Cause]:
        """Why the brief with this whole id is stale, going by the stored documents."""
        rows = await self.engine.store.read("anchors/stale", debate=debate)
        return [cause for row in rows for cause in Stale(**row).causes]

    async def refresh(
        self, debate: str, *, as_of: date | None = None, watch: Watcher = ignore
    ) -> Brief:
        """A new version of a brief. Only what has changed is put to a model again."""
        opened = await self.open_refresh(debate, as_of=as_of)
        watch(opened)
        return await self.resume(opened.id, watch)

    async def open_refresh(self, debate: str, *, as_of: date | None = None) -> Debate:
        """The new version, opened or unfinished, for `resume` to argue."""
        parent = await self._read(debate)
        if parent.close is None:
            raise BadInput(f"Debate {parent.id} is not finished. Run `moot resume {parent.id}`.")
        if newer := await self.engine.log.find(key := f"refresh/{parent.id}"):
            if newer.close is None:
                return newer
            if newer.status == "complete":
                raise BadInput(f"Debate {parent.id} has a newer version. Refresh {newer.id}.")
        was = parent.open
        await self.engine.merger.catch_up()
        report = await self._follow(was.corpus.collection)
        # A debate that was argued as of another day stays at that day.
        dated = abs(was.as_of - parent.turns["open"].time.date()) > timedelta(1)
        day = as_of or (was.as_of if dated else None)
        reach = await Reach.of(self.engine.store, self.embedder, report, was.rules, day)
        causes = await self.causes(parent.id)
        overturned = {node_parts(cause.claim)[1]: cause.by for cause in causes if cause.by}
        priors, calls = await inheritance.inherit(parent, overturned, reach.library)
        opening = reach.opening(was.question, self.settings, was.protocol, was.stance, was.setup)
        inherited = {"parent": parent.id, "key": key, "priors": priors, "calls": calls}
        return await self.engine.open(await learnt(reach, opening.model_copy(update=inherited)))

    async def _follow(self, name: str) -> Ingested:
        """A collection that `docs=` made follows its folder. Any other waits for an ingestion."""
        held = await self.engine.store.read("documents/collection", collection=name)
        if held and Path(name).is_absolute():
            try:
                return await self.ingest(name, name)
            except BadInput as error:
                # A folder may be unmounted, or on the machine that made a backup.
                logger.warning("Going by the stored documents: %s", error)
        return Ingested(name)

    async def _searchable(self) -> list[str]:
        argued = {row["collection"] for row in await self.engine.store.read("anchors/followed")}
        held = [one for one in await self.collections() if one.name in argued]
        for other in (one for one in held if one.model != self.embedder.model):
            logger.warning("Left out %s, which has another embedding model.", other.name)
        return [one.name for one in held if one.model == self.embedder.model]
