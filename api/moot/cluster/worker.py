"""`moot worker`: drives the debates that Temporal gives it."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta

from prometheus_client import CollectorRegistry, start_http_server
from temporalio import activity
from temporalio.worker import Worker

from moot.cluster.workflow import Drive
from moot.queue.driver import Driver
from moot.session import Session
from moot_graph.errors import BadInput, NotFound

logger = logging.getLogger("moot")
BEAT_SECONDS = 2  # a cancellation arrives with the answer to a heartbeat


class Activities:
    def __init__(self, session: Session, driver: Driver) -> None:
        self._session, self._driver = session, driver

    @activity.defn
    async def advance(self, debate: str, patient: bool) -> str:
        """Drives only what the queue holds, so a repeated or outdated call does nothing."""
        async with _beating():
            mark = await self._session.queue.mark(debate)
            if mark is not None and not await self._driver.run(debate, mark, patient):
                return "outage"
            try:
                [found] = await self._session.status(debate)
            except NotFound:
                return "deleted"
            if mark is not None:
                logger.info("Debate %s is %s.", debate, found.status)
            return found.status

    @activity.defn
    async def stop(self, debate: str) -> str:
        async with _beating():
            with suppress(NotFound):
                return (await self._session.stop(debate)).status
            return "deleted"


@asynccontextmanager
async def working(session: Session, driver: Driver) -> AsyncIterator[None]:
    """Debates that are cut off at the end go to another worker."""
    queue, activities = session.queue, Activities(session, driver)
    await queue.temporal.workers()  # so that a wrong namespace or key is one line
    async with queue.temporal.client() as client:
        worker = Worker(
            client,
            task_queue=session.settings.temporal_queue,
            workflows=[Drive],
            activities=[activities.advance, activities.stop],
            max_concurrent_activities=driver.capacity,
            max_cached_workflows=0,  # they are a few events long, and tied to no worker this way
            max_heartbeat_throttle_interval=timedelta(seconds=BEAT_SECONDS),
            disable_eager_activity_execution=True,  # which would jump the queue
        )
    sweeping = asyncio.create_task(queue.sweep())
    try:
        async with worker:
            yield
    finally:
        sweeping.cancel()


async def work(session: Session, host: str, port: int | None) -> None:
    """Until Ctrl-C or SIGTERM. With a `port`, metrics are served there."""
    driver, ended, loop = Driver(session), asyncio.Event(), asyncio.get_running_loop()
    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, lambda *_: loop.call_soon_threadsafe(ended.set))
    if port:
        (registry := CollectorRegistry()).register(driver)
        try:
            start_http_server(port, host, registry)
        except OSError as error:
            raise BadInput(
                f"{host}, port {port}: {error.strerror}. Give another --host or --port."
            ) from error
    async with working(session, driver):
        address = session.settings.temporal_address
        logger.info("Taking debates from Temporal at %s, %d at once.", address, driver.capacity)
        await ended.wait()


@asynccontextmanager
async def _beating() -> AsyncIterator[None]:
    """By the clock, since one model call may take minutes."""

    async def beat() -> None:
        while True:
            activity.heartbeat()
            await asyncio.sleep(BEAT_SECONDS)

    beating = asyncio.create_task(beat())
    try:
        yield
    finally:
        beating.cancel()
