"""A debate's workflow. It knows only the id: what there is to do is read from Neo4j each time."""

import asyncio
from contextlib import suppress
from datetime import timedelta

from temporalio import workflow
from temporalio.common import RetryPolicy
from temporalio.exceptions import ActivityError

HEARTBEAT = timedelta(seconds=20)
LONGEST = timedelta(days=30)  # Temporal wants a limit. Heartbeats are what finds a dead worker.
RETRIES = RetryPolicy(maximum_interval=timedelta(seconds=10))  # for as long as Neo4j is away
OUTAGE_WAITS = (15, 60, 240, 600)  # seconds, for a model server to come back
LOOK_AGAIN = timedelta(hours=6)  # for a ruling that was given without Temporal's knowing


# Not sandboxed: that would import all of moot again for each debate.
@workflow.defn(name="debate", sandboxed=False)
class Drive:
    def __init__(self) -> None:
        self._woken = False

    @workflow.signal
    def wake(self) -> None:
        """The debate has been queued again, or ruled on."""
        self._woken = True

    @workflow.run
    async def run(self, debate: str) -> str:
        """Gives the debate's status."""
        try:
            return await self._drive(debate)
        except (asyncio.CancelledError, ActivityError):
            # Activities are retried without end, so one fails only by being cancelled.
            await _activity("stop", debate)
            raise

    async def _drive(self, debate: str) -> str:
        waits = list(OUTAGE_WAITS)
        while True:
            self._woken = False
            status = await _activity("advance", debate, bool(waits))
            if status == "outage":
                await self._wait(timedelta(seconds=waits.pop(0)))
            elif status == "suspended":
                await self._wait(LOOK_AGAIN)
                if workflow.info().is_continue_as_new_suggested():
                    workflow.continue_as_new(debate)
            elif not self._woken:
                return status

    async def _wait(self, longest: timedelta) -> None:
        with suppress(TimeoutError):
            await workflow.wait_condition(lambda: self._woken, timeout=longest)


async def _activity(name: str, *arguments: object) -> str:
    status: str = await workflow.execute_activity(
        name,
        args=arguments,
        start_to_close_timeout=LONGEST,
        heartbeat_timeout=HEARTBEAT,
        retry_policy=RETRIES,
    )
    return status
