"""The server's event loop, on which requests overtake the debates that it drives.

asyncio runs everything that is ready before it looks at its sockets again. A request needs about
a hundred such rounds, so with many debates it would wait a hundred times for all of them.
"""

import asyncio
import sys
from collections import deque
from collections.abc import Callable
from contextvars import Context, copy_context
from time import perf_counter
from typing import TypeVarTuple

from moot_graph.chores import IN_BACKGROUND

if sys.platform == "win32":
    Base = asyncio.ProactorEventLoop
else:
    Base = asyncio.SelectorEventLoop

Arguments = TypeVarTuple("Arguments")
SHORTEST_SLICE, LONGEST_SLICE = 0.0002, 0.005  # seconds


class EventLoop(Base):
    """Background tasks go on in their order, but only for a slice of each round."""

    def __init__(self) -> None:
        super().__init__()
        self._deferred: deque[asyncio.Handle] = deque()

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
            super().call_soon(self._slice, perf_counter(), context=Context())
        self._deferred.append(handle := asyncio.Handle(callback, args, self, context))
        return handle

    def _slice(self, waiting_since: float) -> None:
        # As long as the rest of the round took, so that a flood of requests starves no debate.
        now = perf_counter()
        end = now + min(max(now - waiting_since, SHORTEST_SLICE), LONGEST_SLICE)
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
            if self._deferred:
                super().call_soon(self._slice, now)
