"""The server's event loop, on which requests overtake the debates that it drives.

asyncio runs everything that is ready before it looks at its sockets again. A request needs about
a hundred such rounds, so with many debates it would wait a hundred times for all of them.
"""

import asyncio
import os
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextvars import Context, copy_context
from time import perf_counter, thread_time
from typing import TypeVar, TypeVarTuple

from moot_graph.chores import IN_BACKGROUND

if sys.platform == "win32":
    Base = asyncio.ProactorEventLoop
else:
    Base = asyncio.SelectorEventLoop

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")
SHORTEST_SLICE, LONGEST_SLICE = 0.00005, 0.005  # seconds
SHARE = 0.3  # of what the rest of a round worked


class EventLoop(Base):
    """Background tasks go on in their order, but only for a slice of each round."""

    def __init__(self) -> None:
        super().__init__()
        self._deferred: deque[asyncio.Handle] = deque()
        self._overrun = 0.0  # seconds, which the next slices are short of
        # Each reading by a local model takes every core, so more at once only crowd out requests.
        self._threads = ThreadPoolExecutor(max(2, (os.cpu_count() or 2) // 2))

    def call_soon(
        self,
        callback: Callable[[*Arguments], object],
        *args: *Arguments,
        context: Context | None = None,
    ) -> asyncio.Handle:
        context = copy_context() if context is None else context
        if not context.get(IN_BACKGROUND, False):
            return super().call_soon(callback, *args, context=context)
        if not self._deferred:
            super().call_soon(self._slice, thread_time(), context=Context())
        self._deferred.append(handle := asyncio.Handle(callback, args, self, context))
        return handle

    def run_in_executor(
        self,
        executor: Executor | None,
        func: Callable[[*Arguments], Result],
        *args: *Arguments,
    ) -> asyncio.Future[Result]:
        if executor is None and IN_BACKGROUND.get():
            executor = self._threads
        return super().run_in_executor(executor, func, *args)

    def _slice(self, since: float) -> None:
        # It grows with the rest of the round, so that a flood of requests starves no debate.
        length = min(max(SHARE * (thread_time() - since), SHORTEST_SLICE), LONGEST_SLICE)
        length -= self._overrun
        end = (now := perf_counter()) + length
        try:
            while self._deferred and now < end:
                # It leaves only afterwards: while any is here, no second slice is scheduled.
                try:
                    if not (handle := self._deferred[0]).cancelled():
                        handle._run()
                finally:
                    self._deferred.popleft()
                now = perf_counter()
        finally:
            self._overrun = min(max(now - end, 0), LONGEST_SLICE)
            if self._deferred:
                super().call_soon(self._slice, thread_time())
