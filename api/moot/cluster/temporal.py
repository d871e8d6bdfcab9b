"""The connection to Temporal."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

from temporalio.api.enums.v1 import TaskQueueType
from temporalio.api.taskqueue.v1 import TaskQueue
from temporalio.api.workflowservice.v1 import DescribeTaskQueueRequest
from temporalio.client import Client
from temporalio.common import WorkflowIDConflictPolicy
from temporalio.runtime import LogForwardingConfig, LoggingConfig, Runtime, TelemetryConfig
from temporalio.service import RPCError

from moot.cluster.workflow import Drive
from moot.settings import Settings
from moot_graph.errors import MootError, one_line

ANSWER_SECONDS = 5


class Away(MootError):
    """Temporal cannot be used now."""


class Temporal:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._client: Client | None = None

    @asynccontextmanager
    async def client(self) -> AsyncIterator[Client]:
        """For one short request."""
        settings, key = self._settings, self._settings.temporal_key
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                self._client = self._client or await Client.connect(
                    settings.temporal_address or "",
                    namespace=settings.temporal_namespace,
                    api_key=key.get_secret_value() if key else None,
                    tls=settings.temporal_tls,
                    runtime=_runtime(),
                )
                yield self._client
        # The library reports a failed connection as a bare RuntimeError.
        except (RPCError, RuntimeError, TimeoutError, ValueError) as error:
            cause = f"refused: {one_line(error, 100)}" if isinstance(error, RPCError) else None
            raise Away(
                f"Temporal at {settings.temporal_address} {cause or 'is unreachable'}. "
                "Start it, or correct the MOOT_TEMPORAL_ settings."
            ) from error

    async def start(self, debate: str, wake: bool) -> None:
        """See that the debate has its one workflow."""
        async with self.client() as client:
            await client.start_workflow(
                Drive.run,
                debate,
                id=f"debate-{debate}",
                task_queue=self._settings.temporal_queue,
                id_conflict_policy=WorkflowIDConflictPolicy.USE_EXISTING,
                start_signal="wake" if wake else None,
            )

    async def workers(self) -> int:
        """Those that have asked for work in the last few minutes."""
        request = DescribeTaskQueueRequest(
            namespace=self._settings.temporal_namespace,
            task_queue=TaskQueue(name=self._settings.temporal_queue),
            task_queue_type=TaskQueueType.TASK_QUEUE_TYPE_WORKFLOW,
        )
        async with self.client() as client:
            return len((await client.workflow_service.describe_task_queue(request)).pollers)


@cache
def _runtime() -> Runtime:
    """The default one prints its own log, where a command's JSON goes."""
    logger = logging.getLogger("temporalio")
    logger.addHandler(logging.NullHandler())
    forwarded = LoggingConfig(LoggingConfig.default.filter, LogForwardingConfig(logger))
    return Runtime(telemetry=TelemetryConfig(logging=forwarded), worker_heartbeat_interval=None)
