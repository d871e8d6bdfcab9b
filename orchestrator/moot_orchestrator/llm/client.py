"""One model on a server that speaks the OpenAI protocol."""

import asyncio
import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import openai
from openai.types.chat import ChatCompletion

from moot_graph.errors import one_line
from moot_graph.moves import Usage
from moot_orchestrator.llm.endpoint import Endpoint, Outage

RETRIES = 4
TIMEOUT = openai.Timeout(600, connect=10)
TOP_TOKENS = 20
STEP_HEADER = "X-Moot-Step"  # the name of the step's prompt, for a proxy's or a server's log
# Servers that lack one of these name it in a 400 reply. It is then left out.
OPTIONAL = {
    "temperature": 0,
    "reasoning_effort": "none",
    "chat_template_kwargs": {"enable_thinking": False},
}
# SmolLM3's template otherwise adds today's date, which spoils the prefix cache and replays.
SMOLLM3_FLAGS = " /system_override /no_think"


def flags(model: str) -> str:
    return SMOLLM3_FLAGS if "smollm3" in model.casefold() else ""


@dataclass(frozen=True)
class Reply:
    text: str
    finish_reason: str | None
    first_token: Mapping[str, float]  # the likeliest candidates, with their probabilities
    usage: Usage


class Client:
    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self.slots = asyncio.Semaphore(endpoint.slots)
        self._model = endpoint.model
        self._lacks: set[str] = set()
        local = urlsplit(endpoint.url).hostname in ("localhost", "127.0.0.1", "::1")
        self._api = openai.AsyncOpenAI(
            base_url=endpoint.url,
            # Never None: the library would send this server the user's OPENAI_API_KEY.
            api_key=endpoint.key or "none",
            max_retries=RETRIES,
            timeout=TIMEOUT,
            http_client=openai.DefaultAsyncHttpxClient(trust_env=not local),
        )

    async def close(self) -> None:
        await self._api.close()

    async def model(self) -> str:
        if self._model is None:
            try:
                served = [model.id async for model in self._api.models.list()]
            except (openai.APIError, AttributeError, TypeError) as error:
                raise self._outage(error) from error
            if len(served) != 1:
                raise Outage(
                    f"{self.endpoint.shown} serves {len(served)} models "
                    f"({one_line(', '.join(served), 100)}). Set MOOT_MODEL to the one to use."
                )
            self._model = served[0]
        return self._model

    async def context_tokens(self) -> int | None:
        """vLLM lists its limit with each model. Few other servers do."""
        name = await self.model()
        with suppress(openai.APIError, AttributeError, TypeError):
            async for model in self._api.models.list():
                if model.id == name and isinstance(
                    limit := getattr(model, "max_model_len", None), int
                ):
                    return limit
        return None

    async def complete(
        self,
        system: str,
        user: str,
        max_tokens: int,
        schema: Mapping[str, Any] | None = None,
        step: str = "",
    ) -> Reply:
        """Without a `schema`, the first token's probabilities are asked for."""
        model = await self.model()
        system += flags(model) or flags(self.endpoint.base or "")
        messages: Any = [{"role": "system", "content": system}, {"role": "user", "content": user}]
        while True:
            fields = self._fields(max_tokens, schema)
            try:
                completion = await self._api.chat.completions.create(
                    model=model,
                    messages=messages,
                    extra_body=fields,
                    extra_headers={STEP_HEADER: step} if step else None,
                )
                return _reply(completion)
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                droppable: Sequence[str] = (*OPTIONAL, "logprobs", "max_tokens")
                named = {name for name in droppable if name in fields and name in error.message}
                if not named:
                    raise self._outage(error) from error
                self._lacks |= named
            except (openai.APIError, AttributeError, TypeError, ValueError) as error:
                raise self._outage(error) from error

    def _fields(self, max_tokens: int, schema: Mapping[str, Any] | None) -> dict[str, Any]:
        fields = {name: value for name, value in OPTIONAL.items() if name not in self._lacks}
        fields["max_completion_tokens" if "max_tokens" in self._lacks else "max_tokens"] = (
            max_tokens
        )
        if scales := self.endpoint.scales:
            fields["lora"] = [{"id": n, "scale": scale} for n, scale in enumerate(scales)]
        if schema:
            shape = {"name": "reply", "strict": True, "schema": schema}
            fields["response_format"] = {"type": "json_schema", "json_schema": shape}
        elif "logprobs" not in self._lacks:
            fields |= {"logprobs": True, "top_logprobs": TOP_TOKENS}
        return fields

    def _outage(self, error: Exception) -> Outage:
        server = f"The model server at {self.endpoint.shown}"
        if isinstance(error, openai.APIConnectionError):
            return Outage(f"{server} is unreachable. Start it, or correct MOOT_MODEL_URL.")
        if not isinstance(error, openai.APIStatusError):
            return Outage(f"{server} does not speak the OpenAI protocol. Check MOOT_MODEL_URL.")
        if error.status_code in (401, 403):
            return Outage(f"{server} refused the key. Check MOOT_MODEL_KEY.")
        if error.status_code == 404:
            return Outage(
                f"{server} answered 404. Check MOOT_MODEL, and the /v1 in MOOT_MODEL_URL."
            )
        busy = error.status_code == 429 or error.status_code >= 500
        remedy = "Wait for it to recover" if busy else "Check MOOT_MODEL and MOOT_CONTEXT_TOKENS"
        return Outage(f"{server} failed: {one_line(error.message, 120)}. {remedy}.")


def _reply(completion: ChatCompletion) -> Reply:
    counts = completion.usage
    details = counts.prompt_tokens_details if counts else None
    usage = Usage(
        calls=1,
        prompt_tokens=(counts.prompt_tokens or 0) if counts else 0,
        cached_tokens=(details.cached_tokens or 0) if details else 0,
        completion_tokens=(counts.completion_tokens or 0) if counts else 0,
    )
    if not completion.choices:
        return Reply("", None, {}, usage)
    choice = completion.choices[0]
    tokens = choice.logprobs.content if choice.logprobs else None
    first = {t.token: math.exp(t.logprob) for t in tokens[0].top_logprobs or ()} if tokens else {}
    return Reply(choice.message.content or "", choice.finish_reason, first, usage)
