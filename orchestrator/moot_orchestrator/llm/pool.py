"""Each role's model servers, and which of them gets a call."""

import asyncio
import hashlib
import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from moot_graph.moves import Call, Move
from moot_orchestrator.llm.endpoint import Endpoint, Outage
from moot_orchestrator.llm.replies import ask
from moot_orchestrator.llm.templates import Messages, Prompts
from moot_orchestrator.steps import Choose, Write

if TYPE_CHECKING:
    from moot_orchestrator.llm.client import Client

REST_SECONDS = 60  # after an outage, for which a server is the last choice


class Models:
    """None is connected, or started, before a step needs it."""

    def __init__(
        self,
        locate: Callable[[str], Awaitable[Endpoint]],
        prompts: Prompts,
        own: Callable[[str], Endpoint | None] = lambda _: None,
    ) -> None:
        self._locate = locate
        self.own = own  # what moot would run for a role, if anything
        self.prompts = prompts
        self._by_role: dict[str, list[Client]] = {}
        self._clients: dict[Endpoint, Client] = {}
        self._resting: dict[Client, float] = {}
        self._connecting = asyncio.Lock()

    async def clients(self, role: str) -> list["Client"]:
        async with self._connecting:
            if role not in self._by_role:
                pool = (await self._locate(role)).pool
                for one in (one for one in pool if one not in self._clients):
                    self._clients[one] = await asyncio.to_thread(_client, one)
                self._by_role[role] = [self._clients[one] for one in pool]
            return self._by_role[role]

    def forget(self) -> None:
        """The next step locates its server afresh. Other debates' calls go on meanwhile."""
        self._by_role = {}

    async def close(self) -> None:
        for client in self._clients.values():
            await client.close()

    async def ask(
        self,
        step: Choose | Write,
        debate: str,
        shown: Messages,
        sending: Callable[[], object] = lambda: None,
    ) -> tuple[Move, Call]:
        """A debate keeps to the server that has its prefixes, unless that is full or out.

        `sending` is called once the step no longer waits for a slot.
        """

        def rank(client: "Client") -> tuple[bool, bool, bytes]:
            own = hashlib.sha256(f"{debate} {client.endpoint.url}".encode()).digest()
            return self._resting.get(client, 0) > time.monotonic(), client.slots.locked(), own

        left = list(await self.clients(step.role))
        while True:
            left.remove(client := min(left, key=rank))
            try:
                async with client.slots:
                    sending()
                    return await ask(client, self.prompts, step, shown)
            except Outage:
                self._resting[client] = time.monotonic() + REST_SECONDS
                if not left:
                    raise


def _client(endpoint: Endpoint) -> "Client":
    from moot_orchestrator.llm.client import Client  # a provider's library takes seconds to import

    return Client(endpoint)
