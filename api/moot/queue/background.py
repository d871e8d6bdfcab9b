"""Admits debates to the queue, sees that they are driven, and follows them."""

import asyncio
import hashlib
import logging
from collections import defaultdict
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from itertools import islice

from moot.queue.driver import Driver
from moot.session import Session, Summary, connect, versions
from moot.settings import Settings
from moot_graph.chores import IN_BACKGROUND, Chore
from moot_graph.errors import BadInput, Conflict, Lost, MootError
from moot_graph.moves import Turn
from moot_graph.state import Debate
from moot_orchestrator.history.old_debates import must_be_argued_anew
from moot_orchestrator.loop import ONCE

logger = logging.getLogger("moot")
POLL_SECONDS = 1  # for what other processes do
ACTIVE = ("queued", "running")


class Full(MootError):
    """There is no room now. There will be later."""


class Background:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.driver = Driver(session, self._watch)
        self.running: dict[str, asyncio.Task[None]] = {}
        self._store, self._queue = session.engine.store, session.queue
        self._latest: dict[str, Debate] = {}
        self._followers: dict[str, set[asyncio.Event]] = defaultdict(set)
        self._admitting, self._work = asyncio.Lock(), asyncio.Event()

    async def submit(self, opening: Callable[[], Awaitable[Debate]]) -> Summary:
        """Queue the debate that `opening` gives. With a full queue, it is not even opened."""
        async with self._admitting:
            debate = await self._admit(opening)
        return await self._announce(debate)

    async def submit_once(
        self, name: str, request: str, opening: Callable[[str], Awaitable[Debate]]
    ) -> Summary:
        """A repeat under the same `name` gives the first debate. `opening` takes its key."""
        start = f"{ONCE}{_digest(name)}/"
        key = start + _digest(request)
        async with self._admitting:
            if not await self._store.read("log/by_key_start", start=start):
                with suppress(Conflict):  # another server has just opened it
                    await self._admit(lambda: opening(key))
            [first, *_] = await self._store.read("log/by_key_start", start=start)
        if first["key"] != key:
            raise BadInput("This idempotency key was used for another request. Use a new one.")
        found = await self._announce(first["id"])
        # The process may have died between opening it and queueing it.
        return await self.resume(found.id) if found.turns == 1 else found

    async def resume(self, debate: str) -> Summary:
        [found] = await self.session.status(debate)
        if found.status in ACTIVE or (state := await self.session.engine.log.read(found.id)).close:
            return found
        if must_be_argued_anew(state):
            return await self.submit(lambda: versions.successor(self.session, found.id))
        return await self.submit(lambda: self.session.engine.log.read(found.id))

    async def follow(self, debate: str, after: int = -1) -> AsyncGenerator[list[Turn], None]:
        """The stored turns, in order, until nothing more is to come. A batch may be empty."""
        IN_BACKGROUND.set(True)  # streams are as many as debates
        changed = asyncio.Event()
        self._followers[debate].add(changed)
        try:
            while True:
                changed.clear()
                if state := self._latest.get(debate):
                    going, turns = True, list(islice(state.turns.values(), after + 1, None))
                else:  # the status first, so that no last turn slips in between
                    going = (await self.session.status(debate))[0].status in ACTIVE
                    turns = await self.session.engine.log.after(debate, after)
                after += len(turns)
                yield turns
                if not going:
                    return
                await _at_most(POLL_SECONDS, changed)
        finally:
            self._followers[debate].discard(changed)
            if not self._followers[debate]:
                del self._followers[debate]

    @property
    def followers(self) -> int:
        return sum(map(len, self._followers.values()))

    async def dispatch(self) -> None:
        """Without Temporal, the queue's debates are driven here."""
        IN_BACKGROUND.set(True)
        reading = Chore("Reading the queue")
        while True:
            self._work.clear()
            # What ends during the read may still be in the answer.
            known, capacity = set(self.running), self.driver.capacity
            with reading:
                for debate, mark in await self._queue.waiting(capacity):
                    if debate not in known and len(self.running) < capacity:
                        self.running[debate] = asyncio.create_task(self._run(debate, mark))
            await _at_most(POLL_SECONDS, self._work)

    async def _admit(self, opening: Callable[[], Awaitable[Debate]]) -> str:
        if await self._queue.length() >= (most := self.session.settings.serve.queue):
            raise Full(f"{most} debates are waiting or running. Try again later.")
        debate = await opening()
        await self._queue.add(debate.id)
        return debate.id

    async def _announce(self, debate: str) -> Summary:
        [found] = await self.session.status(debate)
        if found.status == "queued":
            self._work.set()
            await self._queue.wake(debate)
        return found

    async def _run(self, debate: str, mark: int) -> None:
        try:
            await self.driver.run(debate, mark)
            self._work.set()
        except (Conflict, Lost) as error:
            logger.warning("Debate %s stays in the queue. %s", debate, error)
        except Exception:
            logger.exception("Debate %s stays in the queue.", debate)
        finally:
            del self.running[debate]
            self._latest.pop(debate, None)
            self._wake(debate)

    def _watch(self, debate: Debate) -> None:
        self._latest[debate.id] = debate
        self._wake(debate.id)

    def _wake(self, debate: str) -> None:
        for changed in self._followers.get(debate, ()):
            changed.set()


@asynccontextmanager
async def background(settings: Settings) -> AsyncIterator[Background]:
    """Debates that are cut off at the end stay in the queue."""
    async with connect(settings) as session:
        runner = Background(session)
        dispatching = asyncio.create_task(
            session.queue.sweep() if session.queue.on_temporal else runner.dispatch()
        )
        try:
            yield runner
        finally:
            tasks = [dispatching, *runner.running.values()]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)


async def _at_most(seconds: float, event: asyncio.Event) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
