"""A model client that stores every reply, so that a benchmark can stop and go on."""

import hashlib
import json
import shelve
from collections.abc import Mapping
from dataclasses import replace
from time import monotonic
from typing import Any

from moot_graph.moves import Usage
from moot_orchestrator.llm.client import Client
from moot_orchestrator.llm.endpoint import Endpoint
from moot_orchestrator.llm.exchange import Reply


class Stored(Client):
    """For one call at a time. A stored reply keeps the tokens and seconds that it first took."""

    def __init__(self, endpoint: Endpoint, shelf: shelve.Shelf[Reply]) -> None:
        super().__init__(endpoint)
        self._shelf = shelf

    async def complete(
        self,
        system: str,
        user: str,
        max_tokens: int,
        schema: Mapping[str, Any] | None = None,
        step: str = "",
    ) -> Reply:
        asked = json.dumps([await self.model(), system, user, max_tokens, schema, self.seed])
        key = hashlib.sha256(asked.encode()).hexdigest()
        if key not in self._shelf:
            start = monotonic()
            reply = await super().complete(system, user, max_tokens, schema, step)

            timed = reply.usage + Usage(seconds=monotonic() - start)
            self._shelf[key] = replace(reply, usage=timed)
            self._shelf.sync()
        return self._shelf[key]
