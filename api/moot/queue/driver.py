"""Drives queued debates in this process, and counts what they spend."""

import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module

from prometheus_client import Metric
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from moot import servers
from moot.session import Session, versions
from moot.session.home import Watcher, ignore
from moot_graph.errors import Conflict, Lost, MootError
from moot_graph.state import Debate
from moot_orchestrator.history.old_debates import BegunEarlier

logger = logging.getLogger("moot")
SPENT = {
    "turns": ("moot_turns", "Turns stored."),
    "calls": ("moot_model_calls", "Calls to a chat model."),
    "prompt_tokens": ("moot_prompt_tokens", "Prompt tokens, cached ones included."),
    "cached_tokens": ("moot_cached_tokens", "Prompt tokens that the server had cached."),
    "completion_tokens": ("moot_completion_tokens", "Completion tokens."),
    "seconds": ("moot_model_seconds", "Time in a chat model."),
}


class Driver(Collector):
    def __init__(self, session: Session, watch: Watcher = ignore) -> None:
        # Seconds of importing, which would otherwise hold up everything else at the first debate.
        for module in ("moot_knowledge.library", "moot_orchestrator.llm.client"):
            import_module(module)
        settings = session.settings
        self.capacity = settings.serve.workers or servers.capacity(settings)
        self._session, self._watcher = session, watch
        self._spent: Counter[str] = Counter()  # turns, and the parts of `Usage`
        self._running = 0

    async def run(self, debate: str, mark: int, patient: bool = False) -> bool:
        """Drive a debate as far as it goes, and take it out of the queue.

        `Conflict` and `Lost` leave it there. If `patient`, so does a model server's outage,
        which gives False.
        """
        self._running += 1
        try:
            state = await self._advance(debate)
        finally:
            self._running -= 1
        if patient and state and not state.close and state.status == "incomplete":
            return False
        await self._session.queue.remove(debate, mark)
        return True

    def collect(self) -> Iterator[Metric]:
        yield GaugeMetricFamily("moot_debates_running", "In this process.", self._running)
        for part, (name, text) in SPENT.items():
            yield CounterMetricFamily(name, text, self._spent[part])

    async def _advance(self, debate: str) -> Debate | None:
        engine = self._session.engine

        async def queued() -> bool:
            return await self._session.queue.mark(debate) is not None

        try:
            engine.models.forget()
            with suppress(BegunEarlier):
                return await engine.advance(debate, self._watch, queued)
            successor = await versions.successor(self._session, debate)
            await self._session.queue.add(successor.id)
            await self._session.queue.wake(successor.id)
            return None
        except (Conflict, Lost):
            raise
        except Exception as error:  # or it would be tried for ever, and nobody told
            known = isinstance(error, MootError)
            logger.error("Debate %s cannot go on: %s", debate, error, exc_info=not known)
            with suppress(MootError, LookupError):  # its log may be damaged, or deleted
                await engine.halt(debate, str(error) if known else "See the server's log.")
            return None

    def _watch(self, debate: Debate) -> None:
        self._spent["turns"] += 1
        if call := debate.last.call:
            self._spent.update(dict(call.usage))
        self._watcher(debate)
