"""Runs debates while nobody waits. The queue is in Neo4j, so it outlives this process."""

import asyncio
import hashlib
import logging
import time
from collections import Counter, defaultdict
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from importlib import import_module
from itertools import islice

from moot import servers
from moot.session import Session, Summary, connect
from moot.settings import Settings
from moot_graph import lease
from moot_graph.errors import BadInput, Conflict, Lost, MootError
from moot_graph.moves import Turn
from moot_graph.state import Debate

logger = logging.getLogger("moot")
POLL_SECONDS = 1  # for what other processes do
ACTIVE = ("queued", "running")


class Full(MootError):
    """There is no room now. There will be later."""


class Background:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.spent: Counter[str] = Counter()  # turns, and the parts of `Usage`
        self.running: dict[str, asyncio.Task[None]] = {}
        self._store, self._limits = session.engine.store, session.settings.serve
        self._workers = self._limits.workers or servers.slots(session.settings, "referee")
        self._latest: dict[str, Debate] = {}
        self._followers: dict[str, set[asyncio.Event]] = defaultdict(set)
        self._admitting, self._work = asyncio.Lock(), asyncio.Event()

    async def submit(self, opening: Callable[[], Awaitable[Debate]]) -> Summary:
        """Queue the debate that `opening` gives. With a full queue, it is not even opened."""
        async with self._admitting:
            return await self._admit(opening)

    async def submit_once(
        self, name: str, request: str, opening: Callable[[str], Awaitable[Debate]]
    ) -> Summary:
        """A repeat under the same `name` gives the first debate. `opening` takes its key."""
        start = f"once/{_digest(name)}/"
        key = start + _digest(request)
        async with self._admitting:
            if not (rows := await self._store.read("log/by_key_start", start=start)):
                return await self._admit(lambda: opening(key))
            if rows[0]["key"] != key:
                raise BadInput("This idempotency key was used for another request. Use a new one.")
            [found] = await self.session.status(rows[0]["id"])
        # The process may have died between opening it and queueing it.
        return await self.resume(found.id) if found.turns == 1 else found

    async def resume(self, debate: str) -> Summary:
        [found] = await self.session.status(debate)
        if found.status in ACTIVE or (await self.session.engine.log.read(found.id)).close:
            return found
        return await self.submit(lambda: self.session.engine.log.read(found.id))

    async def queue(self) -> list[tuple[str, int, str | None]]:
        """Each debate that waits or runs, with its mark and its holder."""
        [row] = await self._store.read("log/queue")
        return list(row["queue"])

    async def follow(self, debate: str, after: int = -1) -> AsyncGenerator[list[Turn], None]:
        """The stored turns, in order, until nothing more is to come. A batch may be empty."""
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
        while True:
            self._work.clear()
            # What ends during the read may still be in the answer.
            known = set(self.running)
            with suppress(Lost):
                for debate, mark, holder in await self.queue():
                    if len(self.running) >= self._workers:
                        break
                    if debate not in known and not lease.alive(holder):
                        self.running[debate] = asyncio.create_task(self._run(debate, mark))
            await _at_most(POLL_SECONDS, self._work)

    async def _admit(self, opening: Callable[[], Awaitable[Debate]]) -> Summary:
        if len(await self.queue()) >= self._limits.queue:
            raise Full(f"{self._limits.queue} debates are waiting or running. Try again later.")
        debate = await opening()
        await self._store.write("log/enqueue", debate=debate.id, mark=time.time_ns())
        [queued] = await self.session.status(debate.id)
        self._work.set()
        return queued

    async def _run(self, debate: str, mark: int) -> None:
        try:
            await self._drive(debate)
            await self._store.write("log/dequeue", debate=debate, mark=mark)
            self._work.set()
        except (Conflict, Lost) as error:
            logger.warning("Debate %s stays in the queue. %s", debate, error)
        finally:
            del self.running[debate]
            self._latest.pop(debate, None)
            self._wake(debate)

    async def _drive(self, debate: str) -> None:
        engine = self.session.engine
        try:
            engine.models.forget()
            await engine.advance(debate, self._watch)
        except (Conflict, Lost):
            raise
        except Exception as error:  # or it would be tried for ever, and nobody told
            known = isinstance(error, MootError)
            logger.error("Debate %s cannot go on: %s", debate, error, exc_info=not known)
            with suppress(MootError, LookupError):  # its log may be damaged, or deleted
                await engine.halt(debate, str(error) if known else "See the server's log.")

    def _watch(self, debate: Debate) -> None:
        self._latest[debate.id] = debate
        self.spent["turns"] += 1
        if call := debate.last.call:
            self.spent.update(dict(call.usage))
        self._wake(debate.id)

    def _wake(self, debate: str) -> None:
        for changed in self._followers.get(debate, ()):
            changed.set()


@asynccontextmanager
async def background(settings: Settings) -> AsyncIterator[Background]:
    """Debates that are cut off at the end stay in the queue."""
    # Seconds of importing, which would otherwise hold up every request at the first debate.
    for module in ("moot_knowledge.library", "moot_orchestrator.client"):
        import_module(module)
    async with connect(settings) as session:
        runner = Background(session)
        dispatching = asyncio.create_task(runner.dispatch())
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
