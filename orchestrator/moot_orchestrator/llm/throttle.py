"""Sends a request again when its server is busy, and slows the others that go there."""

import asyncio
import itertools
import random
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from moot_orchestrator.llm.exchange import Fault

T = TypeVar("T")
RETRIES = 4
# With no reply to any call between them. Unless told otherwise, they outlast a minute's limit.
LIMITED_RETRIES = 8
FIRST_WAIT, LONGEST_GUESS, LONGEST_WAIT = 0.5, 32, 120


class Throttle:
    """A rate limit halves the requests that go at once. Replies win them back, one by one."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._allowed = float(most)
        self._sent = 0
        self._replies = 0
        self._resume = 0.0
        self._freed = asyncio.Event()

    async def run(self, send: Callable[[], Awaitable[T]]) -> T:
        failures, replies = itertools.count(), self._replies
        while True:
            try:
                return await self._in_turn(send)
            except Fault as fault:
                # OpenAI also answers 429 when the credit is spent, which no wait mends.
                limited = fault.status == 429 and "insufficient_quota" not in fault.text
                if not (limited or fault.status in (0, 408, 409) or fault.status >= 500):
                    raise
                if limited and replies != self._replies:
                    failures, replies = itertools.count(), self._replies
                n = next(failures)
                guess = min(FIRST_WAIT * 2**n, LONGEST_GUESS) * random.uniform(0.75, 1)
                wait = fault.wait or guess
                if n >= (LIMITED_RETRIES if limited else RETRIES) or wait > LONGEST_WAIT:
                    raise
                if limited:
                    self._allowed = max(1, self._allowed / 2)
                    self._resume = max(self._resume, time.monotonic() + wait)
                else:
                    await asyncio.sleep(wait)

    async def _in_turn(self, send: Callable[[], Awaitable[T]]) -> T:
        while (left := self._resume - time.monotonic()) > 0 or self._sent >= int(self._allowed):
            self._freed.clear()
            await (asyncio.sleep(left) if left > 0 else self._freed.wait())
        self._sent += 1
        try:
            reply = await send()
        finally:
            self._sent -= 1
            self._freed.set()
        self._replies += 1
        self._allowed = min(self._most, self._allowed + 1 / self._allowed)
        return reply
