"""Checks many statements, a few at once, going on from where an earlier run stopped."""

import asyncio
import hashlib
import json
import logging
from collections import deque
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from moot import servers
from moot.session.home import Home
from moot.session.reach import Reach
from moot_graph.moves import Open
from moot_graph.state import Debate
from moot_knowledge.models.entailment import Reader
from moot_orchestrator.llm import seating
from moot_orchestrator.llm.endpoint import Outage
from moot_orchestrator.referee import REFEREE

if TYPE_CHECKING:
    from moot_knowledge.library import Library

logger = logging.getLogger("moot")


async def check_all(
    session: Home,
    reach: Reach,
    statements: Sequence[str],
    dated: bool,
    again: bool,
) -> AsyncGenerator[Debate, None]:
    """In order. Unless `dated`, the day is no part of a request: a long run may pass midnight."""
    settings, queue, at_once = session.settings, session.queue, servers.capacity(session.settings)
    if queue.on_temporal:
        at_once = max(1, settings.serve.queue // 2)  # the other half is left for the API
        if not await queue.temporal.workers():
            logger.warning("No worker is asking Temporal for work. Start `moot worker`.")

    async def library(_: Open) -> "Library":
        # A reader of its own, since each keeps what it has read.
        return replace(reach.library, reader=Reader(settings.cache))

    engine = replace(session.engine, library=library)

    documents = sorted(reach.library.documents)  # an id holds its document's version
    means = _digest(documents, await engine.identify(REFEREE), engine.models.prompts.digest())
    ignored = {"warnings", "prices", "reusable", *["setup"] * (not settings.searches)} | (
        set() if dated else {"as_of"}
    )
    depth = reach.rules.depth
    if not depth:  # the same model may have been given more context since
        with suppress(Outage):
            depth = (await seating.sitting(engine.models, None, None)).depth
    turns: dict[str, asyncio.Lock] = {}

    async def check(statement: str) -> Debate:
        opening = reach.opening(statement, settings, "check")
        key = _digest(opening.model_dump(mode="json", exclude=ignored), means)
        fresh = again and key not in turns
        # A statement that the file repeats waits for its first check, and shares its brief.
        async with turns.setdefault(key, asyncio.Lock()):
            debate = None if fresh else await engine.log.find(key)
            if depth and debate and debate.sitting and debate.sitting.depth != depth:
                debate = None
            if debate is None or (debate.close and debate.status != "complete"):
                debate = await engine.open(opening.model_copy(update={"key": key}))
            if debate.close:
                return debate
            if not queue.on_temporal:
                return await engine.advance(debate.id)
            await queue.add(debate.id)
            await queue.wake(debate.id)
            return debate

    async def ended(task: asyncio.Task[Debate]) -> Debate:
        if (debate := await task).close or not queue.on_temporal:
            return debate
        await queue.left(debate.id)
        return await engine.log.read(debate.id)

    running: deque[asyncio.Task[Debate]] = deque()
    try:
        for statement in statements:
            running.append(asyncio.create_task(check(statement)))
            if len(running) == at_once:
                yield await ended(running.popleft())
        while running:
            yield await ended(running.popleft())
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:32]
