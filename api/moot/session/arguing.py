"""Starting, pausing and finishing debates and checks."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing, suppress
from datetime import date
from pathlib import Path
from typing import Any

from moot import batch, options
from moot.checks import PROTOCOLS, check_request, check_rules, check_text
from moot.reach import Reach, learnt
from moot.session.base import Summary, Watcher, ignore
from moot.session.documents import DEFAULT_COLLECTION, Documents
from moot_graph import lease
from moot_graph.errors import BadInput, Conflict
from moot_graph.moves import Side
from moot_graph.state import Debate
from moot_knowledge.tools.options import COLLECTION
from moot_orchestrator.brief import Brief
from moot_orchestrator.council import deciding

PATIENCE = 25


class Arguing(Documents):
    async def debate(
        self,
        question: str,
        *,
        docs: str | Path | None = None,
        collection: str | None = None,
        stance: Side = "for",
        as_of: date | None = None,
        protocol: str = "triad",
        watch: Watcher = ignore,
        **rules: Any,
    ) -> Brief:
        """Argue `question`. Further keywords are rules, such as `rounds=8`, or protocol options."""
        debate = await self.open(
            question,
            docs=docs,
            collection=collection,
            stance=stance,
            as_of=as_of,
            protocol=protocol,
            **rules,
        )
        watch(debate)
        return await self.resume(debate.id, watch)

    async def open(
        self,
        question: str,
        *,
        docs: str | Path | None = None,
        collection: str | None = None,
        stance: Side = "for",
        as_of: date | None = None,
        protocol: str = "triad",
        key: str | None = None,
        **rules: Any,
    ) -> Debate:
        """A debate's first turn alone, for `resume` to argue. `key` names the request."""
        setup, rules = options.split(self.settings, protocol, rules)
        question, chosen = check_request(self.settings, question, docs, protocol, rules)
        if (own := PROTOCOLS[protocol].collection) and (docs or collection not in (None, own)):
            raise BadInput(f"A {protocol} takes its data from tools. Name no documents.")
        # With a server to search, a question needs no documents of the user's.
        bare = setup.searches and not (docs or collection or await self._holds(DEFAULT_COLLECTION))
        if own or bare:
            await self.engine.beyond.tools.open_collection()
            collection = own or COLLECTION
        report = await self._prepare(docs, collection)
        others = tuple([await self._collection(name) for name in chosen.priors_from])
        chosen = chosen.model_copy(update={"priors_from": others})
        reach = await Reach.of(self.engine.store, self.embedder, report, chosen, as_of)
        opening = await learnt(
            reach, reach.opening(question, self.settings, protocol, stance, setup)
        )
        return await self.engine.open(opening.model_copy(update={"key": key}))

    async def check(
        self,
        statement: str,
        *,
        docs: str | Path | None = None,
        collection: str | None = None,
        as_of: date | None = None,
        watch: Watcher = ignore,
        **rules: Any,
    ) -> Brief:
        """Whether the documents bear `statement` out. Further keywords override the rules."""
        return await self.debate(
            statement,
            docs=docs,
            collection=collection,
            as_of=as_of,
            protocol="check",
            watch=watch,
            **rules,
        )

    async def check_all(
        self,
        statements: Sequence[str],
        *,
        docs: str | Path | None = None,
        collection: str | None = None,
        as_of: date | None = None,
        again: bool = False,
        **rules: Any,
    ) -> AsyncGenerator[Brief, None]:
        """A brief for each, in order. What an earlier run checked is not checked again."""
        texts = [check_text(text, "statement") for text in statements]
        chosen = check_rules(self.settings, docs, rules)
        report = await self._prepare(docs, collection)
        reach = await Reach.of(self.engine.store, self.embedder, report, chosen, as_of)
        self.engine.models.forget()
        briefs = batch.check_all(self, reach, texts, bool(as_of), again)
        async with aclosing(briefs):
            async for debate in briefs:
                yield await self._marked(debate)

    async def resume(self, debate: str, watch: Watcher = ignore) -> Brief:
        """Go on from the last stored turn. A finished debate gives its brief again."""
        [found] = await self.status(debate)
        self.engine.models.forget()
        return await self._marked(await self.engine.advance(found.id, watch))

    async def stop(self, debate: str) -> Summary:
        """Pause a queued or running debate after its current step, and wait for that."""
        [found] = await self.status(debate)
        if found.status not in ("queued", "running"):
            return found
        await lease.request(self.engine.store, found.id, "stop")
        await self.queue.remove(found.id)
        # Where nobody drives it, or its driver ends first, the request would stop the next resume.
        while await self.engine.store.read("log/requests", debate=found.id):
            with suppress(Conflict):
                if (await self.engine.advance(found.id)).close:
                    break
            await asyncio.sleep(0.3)
        while (found := (await self.status(found.id))[0]).status == "running":
            await asyncio.sleep(0.3)
        return found

    async def rule(
        self,
        debate: str,
        *,
        approve: bool,
        by: str,
        reason: str,
        plan: int | None = None,
        token: str | None = None,
    ) -> Brief:
        """Decide an escalated council, which closes it. No model is called."""
        given = (approve, plan, check_text(by, "name"), check_text(reason, "reason"), token)
        [found] = await self.status(debate)
        # The webhook's receiver may answer before the debate's driver has let go.
        for _ in range(PATIENCE):
            if found.status not in ("queued", "running"):
                break
            await asyncio.sleep(0.2)
            [found] = await self.status(found.id)
        await self.engine.enter(found.id, "decision", lambda d: deciding.decision(d, *given))
        brief = await self.resume(found.id)
        await self.queue.wake(found.id)  # its workflow is waiting for this
        return brief

    async def _holds(self, collection: str) -> bool:
        return bool(await self.engine.store.read("documents/collection", collection=collection))

    async def synthesize(self, debate: str, watch: Watcher = ignore) -> Brief:
        """Close a debate now, with a brief from the anchors that it has."""
        [found] = await self.status(debate)
        if (await self.engine.log.read(found.id)).close is None:
            await lease.request(self.engine.store, found.id, "synthesize")
        while True:
            try:
                return await self.resume(found.id, watch)
            except Conflict:
                await asyncio.sleep(0.5)  # its driver has the request
