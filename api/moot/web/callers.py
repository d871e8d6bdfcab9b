"""Whose token a request bears."""

import math
import secrets
import time

from moot.web.access import Caller
from moot_graph.storage import access_tokens
from moot_graph.storage.store import Store

RECHECK_SECONDS = 1


class Callers:
    def __init__(self, owner: str | None) -> None:
        self._owner = owner
        self._checked: dict[str, float] = {}

    async def find(self, store: Store, secret: str) -> Caller | None:
        if self._owner and secrets.compare_digest(secret.encode(), self._owner.encode()):
            return Caller(name=None, role="admin")
        token = await access_tokens.find(store, secret)
        return Caller(name=token.name, role=token.role) if token else None

    async def revoked(self, store: Store, secret: str) -> bool:
        """For an open stream. All of a token's streams share one look-up a second."""
        if time.monotonic() - self._checked.get(secret, -math.inf) < RECHECK_SECONDS:
            return False
        if await self.find(store, secret) is None:
            return True
        self._checked[secret] = time.monotonic()
        return False
