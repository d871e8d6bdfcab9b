"""One model, wherever it is served."""

import asyncio
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from moot_graph.errors import one_line
from moot_graph.moves import Usage
from moot_orchestrator.llm.dialect import Dialect, Room
from moot_orchestrator.llm.endpoint import Endpoint, Outage
from moot_orchestrator.llm.exchange import (
    FILTERED,
    TEMPLATE_TOKENS,
    Connection,
    Fault,
    Reply,
    Request,
    Stated,
    total,
)
from moot_orchestrator.llm.openai_protocol import Server
from moot_orchestrator.llm.outages import outage
from moot_orchestrator.llm.templates import BYTES_PER_TOKEN
from moot_orchestrator.llm.throttle import Throttle

# SmolLM3's template otherwise adds today's date, which spoils the prefix cache and replays.
SMOLLM3_FLAGS = " /system_override /no_think"
# The codes of Azure's, OpenAI's, OpenRouter's and Alibaba's filters.
BLOCKED = re.compile(
    "content_filter|content_policy_violation|invalid_prompt|flagged_input|data_inspection_failed"
)


def flags(model: str) -> str:
    return SMOLLM3_FLAGS if "smollm3" in model.casefold() else ""


class Client:
    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self.slots = asyncio.Semaphore(endpoint.slots)
        self.seed: int | None = None  # with one, a server's replies are sampled
        self._throttle = Throttle(endpoint.slots)
        self._model = endpoint.model
        self._connection = _connect(endpoint)
        self._context = endpoint.context_tokens
        self._stated: Stated | None = None
        self._seeking = asyncio.Lock()
        self.dialect = self._connection.dialect

    async def close(self) -> None:
        await self._connection.close()

    async def model(self) -> str:
        if self._model is None:
            assert isinstance(self._connection, Server)  # a provider is named with its model
            try:
                served = await self._throttle.run(self._connection.models)
            except Fault as fault:
                raise outage(self.endpoint, fault) from fault
            if len(served) != 1:
                raise Outage(
                    f"{self.endpoint.shown} serves {len(served)} models "
                    f"({one_line(', '.join(served), 100)}). Set MOOT_MODEL to the one to use."
                )
            self._model = served[0]
        return self._model

    async def name(self) -> str:
        """As the log has it. llama.cpp serves an adapter under its model's name."""
        provider = f"{self.endpoint.provider}:" if self.endpoint.provider else ""
        return provider + await self.model() + " with an adapter" * any(self.endpoint.scales)

    async def stated(self) -> Stated | None:
        """None if the server did not answer."""
        self._stated = self._stated or await self._connection.stated(await self.model())
        return self._stated

    async def context_tokens(self) -> int:
        """The user's setting, else what is stated of the model, else what few models lack."""
        if not self.endpoint.context_tokens:
            async with self._seeking:
                if not (stated := await self.stated()):
                    # It may be down, and would be taken for a small model. Only a call tells.
                    await self.complete("Reply in one word.", "Ready?", 1)
                    self._stated = stated = await self.stated() or Stated()
                self._context = stated.context_tokens
        return self._context or self.endpoint.assumed_context

    async def complete(
        self,
        system: str,
        user: str,
        max_tokens: int,
        schema: Mapping[str, Any] | None = None,
        step: str = "",
    ) -> Reply:
        """Without a `schema`, the first token's probabilities are asked for."""
        switches = flags(await self.model()) or flags(self.endpoint.base or "")
        request = Request(system + switches, user, max_tokens, schema, step, self.seed)
        try:
            return await self._answered(request, may_reason=not switches)
        except Fault as fault:
            if not _is_blocked(fault):
                self._stated = None  # it may come back as another
                raise outage(self.endpoint, fault) from fault
            return Reply("", FILTERED, {}, Usage(calls=1), dollars=0)

    async def _answered(self, request: Request, may_reason: bool) -> Reply:
        """What had to be given up for a reply stays so for later requests."""
        known = self.dialect
        reply, dialect = await self._accepted(request, known)
        silent = reply.reasoned or not (reply.text or self.endpoint.own)
        spent = may_reason and silent and reply.finish_reason == "length"
        if spent and dialect.room < Room.REASONING:
            again, roomy = await self._accepted(
                request, replace(dialect, room=Room.REASONING, top_tokens=0)
            )
            # One blank token from a model that gives probabilities is no sign that it reasons.
            if again.text and (again.reasoned or not reply.first_token):
                dialect = roomy
            dollars = total(reply.dollars, again.dollars)
            reply = replace(again, usage=reply.usage + again.usage, dollars=dollars)
        elif reply.text and not (request.schema or reply.first_token or dialect.room == Room.NONE):
            dialect = replace(dialect, top_tokens=0)  # they were ignored
        if dialect != known:
            self.dialect = dialect
        return reply

    async def _accepted(self, request: Request, dialect: Dialect) -> tuple[Reply, Dialect]:
        model = await self.model()
        while True:
            limited = replace(request, max_tokens=self._limit(request, dialect))
            try:
                send = partial(self._connection.send, model, limited, dialect)
                return await self._throttle.run(send), dialect
            except Fault as fault:
                plainer = dialect.after(fault.status, fault.text, limited.max_tokens)
                if _is_blocked(fault) or not plainer:
                    raise
                dialect = plainer

    def _limit(self, request: Request, dialect: Dialect) -> int:
        """vLLM refuses a limit that the context has no room for."""
        limit = dialect.limit(request.max_tokens)
        if not self._context:
            return limit
        read = len(f"{request.system}{request.user}".encode()) / BYTES_PER_TOKEN + TEMPLATE_TOKENS
        return min(limit, max(request.max_tokens, self._context - int(read)))


def _connect(endpoint: Endpoint) -> Connection:
    if not endpoint.is_hosted:
        return Server(endpoint)
    from moot_orchestrator.llm.hosted import Hosted  # pydantic-ai takes seconds to import

    return Hosted(endpoint)


def _is_blocked(fault: Fault) -> bool:
    return fault.status in (400, 403) and bool(BLOCKED.search(fault.text))
