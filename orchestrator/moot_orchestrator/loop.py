"""The turn loop. It folds the log, asks the protocol what is next, does it and records it.

It knows no protocol by name, and keeps nothing that the log does not: resuming is calling
`advance` again.
"""

import asyncio
import hashlib
import os
import uuid
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING, Literal, assert_never

from moot_graph import state
from moot_graph.analysts.merger import Merger
from moot_graph.errors import MootError
from moot_graph.moves import Actor, Adjourn, Call, Halt, Move, Open, Turn
from moot_graph.state import Debate
from moot_graph.storage.lease import lease
from moot_graph.storage.log import Log
from moot_graph.storage.store import Store
from moot_orchestrator.llm import recall, seating
from moot_orchestrator.llm.endpoint import Outage
from moot_orchestrator.llm.pool import Models
from moot_orchestrator.steps import (
    Beyond,
    Choose,
    Consult,
    Convene,
    Decide,
    Look,
    NextSteps,
    Step,
    Study,
    Suspend,
    Write,
)

if TYPE_CHECKING:
    from moot_knowledge.library import Library

Watcher = Callable[[Debate], None]
# A key that starts so decides the id: of two processes that open it, the log lets one through.
ONCE = "once/"


@dataclass(frozen=True)
class Done:
    """A step's outcome, before it has a place in the log."""

    key: str
    actor: Actor
    role: str
    move: Move
    call: Call | None = None


@dataclass(frozen=True)
class Engine:
    store: Store
    log: Log
    merger: Merger
    models: Models
    protocols: Mapping[str, NextSteps]
    library: Callable[[Open], Awaitable["Library"]]
    beyond: Beyond
    identify: Callable[[str], Awaitable[str]]  # tells a role's model from every other

    async def open(self, opening: Open) -> Debate:
        done = Done("open", "person", "user", opening)
        debate = state.fold([_turn(_new_id(opening.key), 0, "", done)])
        await self.log.append(debate)
        self.merger.note(debate)
        return debate

    async def fork(self, steps: Iterable[Done]) -> Debate:
        """A new debate that starts with these, of which the first is its opening."""
        first, *rest = steps
        assert isinstance(first.move, Open)
        name, turns = _new_id(first.move.key), list[Turn]()
        for seq, done in enumerate([first, *rest]):
            turns.append(_turn(name, seq, turns[-1].hash if turns else "", done))
        await self.log.begin(debate := state.fold(turns))
        self.merger.note(debate)
        return debate

    async def advance(
        self,
        debate_id: str,
        watch: Watcher = lambda _: None,
        due: Callable[[], Awaitable[bool]] | None = None,
    ) -> Debate:
        """Drive a debate until it closes or halts. `watch` sees it after each stored turn.

        `due` is asked once the lease is held, since the debate may have been stopped until then.
        """
        async with lease(self.store, debate_id):
            run = _Run(self, await self.log.read(debate_id), watch)
            try:
                if due is None or await due():
                    await run.drive(self._protocol(run.debate))
            finally:
                await self.log.drain()
            self.merger.note(run.debate)  # its last holder may have died before merging
            await self.merger.flush(debate_id)
            return run.debate

    async def rehearse(self, opening: Open, protocol: NextSteps, watch: Watcher) -> Debate:
        """Take steps until there are none or one halts, and store nothing."""
        first = _turn(_new_id(), 0, "", Done("open", "person", "user", opening))
        run = _Run(self, state.fold([first]), watch, stored=False)
        await run.drive(protocol)
        return run.debate

    async def enter(self, debate_id: str, key: str, move: Callable[[Debate], Move]) -> None:
        """Log a person's move in a debate that nobody is driving. `move` may refuse."""
        async with lease(self.store, debate_id):
            run = _Run(self, await self.log.read(debate_id), lambda _: None)
            await run.record(Done(key, "person", "user", move(run.debate)))

    async def heed(self, debate_id: str) -> None:
        """Log the requests to a debate that nobody is driving, and take no step."""
        async with lease(self.store, debate_id):
            await _Run(self, await self.log.read(debate_id), lambda _: None).read_inbox()
        await self.merger.flush(debate_id)

    async def halt(self, debate_id: str, cause: str) -> None:
        """Say in its log why a debate that nobody is watching could not go on."""
        async with lease(self.store, debate_id):
            run = _Run(self, await self.log.read(debate_id), lambda _: None)
            if not run.debate.close:
                await run.record(_halt("engine", cause))

    def _protocol(self, debate: Debate) -> NextSteps:
        if debate.open.protocol not in self.protocols:
            raise MootError(f"This moot has no {debate.open.protocol} protocol. Upgrade it.")
        return self.protocols[debate.open.protocol]


class _Run:
    """One lease-holder's drive through one debate."""

    def __init__(self, engine: Engine, debate: Debate, watch: Watcher, stored: bool = True) -> None:
        self.engine = engine
        self.debate = debate
        self.watch = watch
        self._library: Library | None = None
        self._taking: dict[str, asyncio.Task[Done]] = {}
        self._unsent: set[str] = set()  # the keys of steps that no model has been sent yet
        self._stored = stored
        self._has_requests = stored  # each acknowledgement says, which saves a read for each turn

    async def drive(self, protocol: NextSteps) -> None:
        self.engine.models.prompts.check()
        try:
            while not self.debate.close and await self.read_inbox() and await self._take(protocol):
                pass
        finally:
            for task in self._taking.values():
                task.cancel()
            await asyncio.gather(*self._taking.values(), return_exceptions=True)

    async def read_inbox(self) -> bool:
        """Log what people have asked for. False when one of them asked to stop."""
        if not self._has_requests:
            return True
        going = True
        for request in await self.engine.store.read("log/requests", debate=self.debate.id):
            key = f"request/{request['id']}"
            # Already logged if the last holder died before it could drop the request.
            if key not in self.debate.turns:
                if stop := request["action"] == "stop":
                    await self._finish()
                move = Halt(status="stopped", cause="Stopped on request.") if stop else Adjourn()
                if not self.debate.close:
                    await self.record(Done(key, "person", "user", move))
                going = not stop
            await self.engine.store.write(
                "log/drop_request", debate=self.debate.id, id=request["id"]
            )
        self._has_requests = False
        return going

    async def _take(self, protocol: NextSteps) -> bool:
        """Start what the protocol wants now, and record what ends first. False at a halt."""
        wanted = {step.key: step for step in protocol(self.debate)}
        if not (wanted or self._stored):
            return False
        if not wanted:
            raise MootError(f"The protocol has no next step for debate {self.debate.id}.")
        if self._taking.keys() - wanted.keys():  # a budget or a person has cut it short
            return await self._finish()
        for key, step in wanted.items():
            if key not in self._taking:
                if isinstance(step, Choose | Write | Study):
                    self._unsent.add(key)
                self._taking[key] = asyncio.create_task(self._perform(step))
        await asyncio.wait(self._taking.values(), return_when=asyncio.FIRST_COMPLETED)
        ended = [task.result() for task in self._taking.values() if task.done()]
        if any(isinstance(done.move, Halt) for done in ended):
            return await self._finish()
        for done in ended:
            del self._taking[done.key]
            await self.record(done)
        return True

    async def _finish(self) -> bool:
        """Let the steps under way end, so that no reply is paid for and lost. False at a halt.

        Those that still wait for a model's slot are dropped. A halt goes last, and once.
        """
        for key in self._unsent & self._taking.keys():
            self._taking[key].cancel()
        await asyncio.gather(*self._taking.values(), return_exceptions=True)
        ended = [task.result() for task in self._taking.values() if not task.cancelled()]
        self._taking = {}
        halts = [done for done in ended if isinstance(done.move, Halt)]
        for done in (done for done in ended if done not in halts):
            await self.record(done)
        for done in halts[:1]:
            if done.move != self.debate.last.move or self.debate.status != "suspended":
                await self.record(done)
        return not halts

    async def _perform(self, step: Step) -> Done:
        match step:
            case Decide():
                return Done(step.key, "code", step.role, step.move)
            case Look():
                return Done(step.key, "code", step.role, await step.run(await self._reach()))
            case Suspend():
                return _halt(step.role, step.cause, "suspended")
            case Consult():
                return Done(step.key, "code", step.role, await step.run(self.engine.beyond))
            case Study():
                return await self._perform(await step.prepare(await self._reach()))
            case Convene():
                models, roles = self.engine.models, (*seating.ROLES, *step.further_roles)
                try:
                    sitting = await seating.sitting(
                        models, step.depth, self.debate.open.prices, roles
                    )
                except Outage as outage:
                    return _halt(step.role, str(outage))
                return Done(step.key, "code", step.role, sitting)
            case Choose() | Write():
                try:
                    return Done(step.key, "model", step.role, *await self._ask(step))
                except Outage as outage:
                    return _halt(step.role, str(outage))
            case _:
                assert_never(step)

    async def _ask(self, step: Choose | Write) -> tuple[Move, Call]:
        models = self.engine.models
        shown = models.prompts.render(step.view)
        asked = recall.signature(step, shown, await self.engine.identify(step.role))
        if known := recall.answered(self.debate, step, asked):
            return known
        sending = partial(self._unsent.discard, step.key)
        move, call = await models.ask(step, self.debate.id, shown, sending)
        return move, call.model_copy(update={"view": asked})

    async def _reach(self) -> "Library":
        library = self._library = self._library or await self.engine.library(self.debate.open)
        fetched = [key for key in self.debate.fetched if key not in library.documents]
        return replace(library, documents=library.documents + fetched) if fetched else library

    async def record(self, done: Done) -> None:
        last = self.debate.last
        # Folded first: a turn that breaks the fold must never reach the log.
        debate = state.step(self.debate, _turn(last.debate, last.seq + 1, last.hash, done))
        if self._stored:
            self._has_requests = await self.engine.log.append(debate)
            self.engine.merger.note(debate)
        self.debate = debate
        self.watch(debate)


def _new_id(key: str | None = None) -> str:
    """A letter first, so that no spreadsheet or parameter takes it for a number."""
    digest = hashlib.sha256(key.encode() if key and key.startswith(ONCE) else os.urandom(16))
    return "abcdef"[digest.digest()[-1] % 6] + digest.hexdigest()[:9]


def _halt(role: str, cause: str, status: Literal["incomplete", "suspended"] = "incomplete") -> Done:
    # Not under a step's own key, so that resuming tries the step again.
    return Done(f"halt/{uuid.uuid4().hex}", "code", role, Halt(status=status, cause=cause))


def _turn(debate: str, seq: int, previous: str, done: Done) -> Turn:
    return Turn(
        debate=debate,
        seq=seq,
        key=done.key,
        previous=previous,
        time=datetime.now(UTC),
        actor=done.actor,
        role=done.role,
        audience=done.move.audience(done.role),
        move=done.move,
        call=done.call,
    ).sealed()
