"""Starting, pausing and finishing debates and checks."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing, suppress
from datetime import date
from pathlib import Path
from typing import Any

from moot.lookups import Summary
from moot.protocol_list import PROTOCOLS
from moot.requests import protocol_options
from moot.requests.validation import check_request, check_rules, check_text
from moot.session import batch_checks, versions
from moot.session.briefs import marked_brief
from moot.session.collections import resolve
from moot.session.home import Home, Watcher, ignore, status
from moot.session.ingestion import DEFAULT_COLLECTION, prepare
from moot.session.reach import Reach, learnt
from moot_graph.errors import BadInput, Conflict
from moot_graph.moves import Open
from moot_graph.moves.payload import Side
from moot_graph.state import Debate
from moot_graph.storage import lease
from moot_knowledge.mcp_tools.options import COLLECTION
from moot_orchestrator.llm import seating
from moot_orchestrator.protocols.council import human_ruling
from moot_orchestrator.report.brief import Brief

PATIENCE = 25


async def debate(
    home: Home,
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
    debate = await open_debate(
        home,
        question,
        docs=docs,
        collection=collection,
        stance=stance,
        as_of=as_of,
        protocol=protocol,
        **rules,
    )
    watch(debate)
    return await resume(home, debate.id, watch)


async def open_debate(
    home: Home,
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
    opening = await opening_of(home, question, docs, collection, stance, as_of, protocol, rules)
    return await home.engine.open(opening.model_copy(update={"key": key}))


async def opening_of(
    home: Home,
    question: str,
    docs: str | Path | None,
    collection: str | None,
    stance: Side,
    as_of: date | None,
    protocol: str,
    rules: dict[str, Any],
) -> Open:
    setup, rules = protocol_options.split(home.settings, question, protocol, rules)
    question, chosen = check_request(home.settings, question, docs, protocol, rules)
    await seating.check(home.engine.models, chosen.depth)
    if (own := PROTOCOLS[protocol].collection) and (docs or collection not in (None, own)):
        raise BadInput(f"A {protocol} takes its data from tools. Name no documents.")
    # With a server to search, a question needs no documents of the user's.
    bare = setup.searches and not (docs or collection or await _holds(home, DEFAULT_COLLECTION))
    if own or bare:
        await home.engine.beyond.tools.open_collection()
        collection = own or COLLECTION
    report = await prepare(home, docs, collection)
    others = tuple([await resolve(home, name) for name in chosen.priors_from])
    chosen = chosen.model_copy(update={"priors_from": others})
    reach = await Reach.of(home.engine.store, home.embedder, report, chosen, as_of)
    return await learnt(reach, reach.opening(question, home.settings, protocol, stance, setup))


async def check(
    home: Home,
    statement: str,
    *,
    docs: str | Path | None = None,
    collection: str | None = None,
    as_of: date | None = None,
    watch: Watcher = ignore,
    **rules: Any,
) -> Brief:
    """Whether the documents bear `statement` out. Further keywords override the rules."""
    return await debate(
        home,
        statement,
        docs=docs,
        collection=collection,
        as_of=as_of,
        protocol="check",
        watch=watch,
        **rules,
    )


async def check_all(
    home: Home,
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
    chosen = check_rules(home.settings, docs, rules)
    await seating.check(home.engine.models, chosen.depth)
    report = await prepare(home, docs, collection)
    reach = await Reach.of(home.engine.store, home.embedder, report, chosen, as_of)
    home.engine.models.forget()
    briefs = batch_checks.check_all(home, reach, texts, bool(as_of), again)
    async with aclosing(briefs):
        async for debate in briefs:
            yield await marked_brief(home, debate)


async def resume(home: Home, debate: str, watch: Watcher = ignore) -> Brief:
    """Go on from the last stored turn. A finished debate gives its brief again.

    One that an earlier release left unfinished gives the brief of a new version.
    """
    [found] = await status(home, debate)
    home.engine.models.forget()
    return await marked_brief(home, await versions.advance(home, found.id, watch))


async def stop(home: Home, debate: str) -> Summary:
    """Pause a queued or running debate after its current step, and wait for that."""
    [found] = await status(home, debate)
    if found.status not in ("queued", "running"):
        return found
    await lease.request(home.engine.store, found.id, "stop")
    # Where nobody drives it, or its driver ends first, the request would stop the next resume.
    while await home.engine.store.read("log/requests", debate=found.id):
        with suppress(Conflict):
            await home.engine.heed(found.id)
            break
        await asyncio.sleep(0.3)
    while (found := (await status(home, found.id))[0]).status == "running":
        await asyncio.sleep(0.3)
    return found


async def rule(
    home: Home,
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
    [found] = await status(home, debate)
    # The webhook's receiver may answer before the debate's driver has let go.
    for _ in range(PATIENCE):
        if found.status not in ("queued", "running"):
            break
        await asyncio.sleep(0.2)
        [found] = await status(home, found.id)
    await home.engine.enter(found.id, "decision", lambda d: human_ruling.decision(d, *given))
    brief = await resume(home, found.id)
    await home.queue.wake(found.id)  # its workflow is waiting for this
    return brief


async def _holds(home: Home, collection: str) -> bool:
    return bool(await home.engine.store.read("documents/collection", collection=collection))


async def synthesize(home: Home, debate: str, watch: Watcher = ignore) -> Brief:
    """Close a debate now, with a brief from the anchors that it has."""
    [found] = await status(home, debate)
    if (await home.engine.log.read(found.id)).close is None:
        await lease.request(home.engine.store, found.id, "synthesize")
    while True:
        try:
            return await resume(home, found.id, watch)
        except Conflict:
            await asyncio.sleep(0.5)  # its driver has the request
