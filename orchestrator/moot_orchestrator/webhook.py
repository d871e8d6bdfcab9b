"""Tells the user's system of an escalation, signed as the Standard Webhooks scheme has it."""

import asyncio
import base64
import hmac
import json
import time
from collections.abc import Mapping
from typing import Any

import httpx2
from pydantic import Field, HttpUrl, SecretStr, field_validator

from moot_graph.moves.deliberation import Notice
from moot_graph.quote import Value


class Webhook(Value, frozen=True):
    url: HttpUrl
    secret: SecretStr
    attempts: int = Field(5, ge=1, le=20)
    wait_seconds: float = Field(1, ge=0, le=60)  # doubled after each attempt, up to a minute
    timeout_seconds: float = Field(15, gt=0, le=600)

    @field_validator("secret")
    @classmethod
    def _long_enough(cls, secret: SecretStr) -> SecretStr:
        if len(_key(secret)) < 16:
            raise ValueError("a secret needs 16 characters or more")
        return secret

    async def send(self, name: str, event: Mapping[str, Any]) -> Notice:
        """Every attempt has the same `name`, by which a receiver drops repeats."""
        body, fault = json.dumps(event, ensure_ascii=False).encode(), None
        local = self.url.host in ("localhost", "127.0.0.1", "[::1]")
        async with httpx2.AsyncClient(trust_env=not local, timeout=None) as http:
            for attempt in range(1, self.attempts + 1):
                if fault:
                    await asyncio.sleep(min(self.wait_seconds * 2 ** (attempt - 2), 60))
                if not (fault := await self._post(http, name, body)):
                    break
        return Notice(attempts=attempt, fault=fault)

    async def _post(self, http: httpx2.AsyncClient, name: str, body: bytes) -> str | None:
        now = str(int(time.time()))
        digest = hmac.digest(_key(self.secret), f"{name}.{now}.".encode() + body, "sha256")
        headers = {
            "content-type": "application/json",
            "webhook-id": name,
            "webhook-timestamp": now,
            "webhook-signature": f"v1,{base64.b64encode(digest).decode()}",
        }
        try:
            async with (
                asyncio.timeout(self.timeout_seconds),
                http.stream("POST", str(self.url), content=body, headers=headers) as response,
            ):
                return None if response.is_success else f"it answered {response.status_code}"
        except (httpx2.HTTPError, TimeoutError):
            return "it did not answer"  # the error would name the URL, which may hold a secret


def _key(secret: SecretStr) -> bytes:
    text = secret.get_secret_value()
    return base64.b64decode(text[6:]) if text.startswith("whsec_") else text.encode()
