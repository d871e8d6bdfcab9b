"""A server that speaks the OpenAI protocol: moot's own, Ollama, or whatever is at a URL."""

import json
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import httpx2
import openai
from openai.types.chat import ChatCompletion

from moot_graph.moves import Usage
from moot_orchestrator.llm import price_list
from moot_orchestrator.llm.dialect import Dialect, portable
from moot_orchestrator.llm.endpoint import Endpoint
from moot_orchestrator.llm.exchange import (
    CONNECT_SECONDS,
    FILTERED,
    Fault,
    Reply,
    Request,
    Stated,
    unanswered,
)
from moot_orchestrator.llm.model_size import parameters

# What the library raises when a reply is not the JSON that it expects.
NONSENSE = (openai.APIError, AttributeError, TypeError, ValueError, LookupError)
# In a list of models: vLLM's, OpenRouter's, Mistral's, Groq's and llama.cpp's.
CONTEXT_FIELDS = (
    "max_model_len",
    "context_length",
    "max_context_length",
    "context_window",
    "n_ctx",
)
SAMPLING_TEMPERATURE = 0.7


def http_client(endpoint: Endpoint) -> httpx2.AsyncClient:
    return httpx2.AsyncClient(
        timeout=httpx2.Timeout(endpoint.timeout, connect=CONNECT_SECONDS),
        limits=httpx2.Limits(max_connections=None),
        trust_env=not endpoint.is_loopback,
        # A redirect to another host drops the usual header for a key, and keeps any other.
        follow_redirects=not (endpoint.is_hosted or _is_azure(endpoint.url)),
    )


def api(endpoint: Endpoint, url: str, http: httpx2.AsyncClient) -> openai.AsyncOpenAI:
    """A client that is told nothing from the OPENAI_ variables, which are for OpenAI alone."""
    parts = urlsplit(url)
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    client = openai.AsyncOpenAI(
        base_url=parts._replace(path=path, query="").geturl(),
        default_query=dict(parse_qsl(parts.query)),
        api_key=endpoint.key or "none",
        max_retries=0,
        timeout=http.timeout,
        http_client=http,
    )
    client.organization = client.project = client.admin_api_key = None
    # Nothing public leaves out OPENAI_CUSTOM_HEADERS.
    client._custom_headers = {"api-key": endpoint.key} if endpoint.key and _is_azure(url) else {}
    return client


class Server:
    dialect = Dialect()

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._api = api(endpoint, endpoint.url, http_client(endpoint))

    async def close(self) -> None:
        await self._api.close()

    async def models(self) -> list[str]:
        if deployment := re.search(r"/openai/deployments/([^/?]+)", self._endpoint.url):
            return [deployment[1]]
        try:
            return [model.id async for model in self._api.models.list()]
        except NONSENSE as error:
            raise _fault(error) from error

    async def stated(self, model: str) -> Stated | None:
        if self._endpoint.provider == "ollama":
            return await self._loaded(model)
        said = await listed(self._api, model)
        if not (said and said.context_tokens) and (
            known := price_list.context_tokens(self._endpoint)
        ):
            return Stated(known)
        return said

    async def _loaded(self, model: str) -> Stated | None:
        """Ollama cuts a longer prompt in silence, and tells the length only of a loaded model."""
        own = self._endpoint.url.removesuffix("/v1") + "/api"
        with suppress(*NONSENSE):
            await self._api.post(f"{own}/generate", cast_to=object, body={"model": model})
            running: Any = await self._api.get(f"{own}/ps", cast_to=object)
            loaded = {one["name"].lower(): one for one in running["models"]}
            said = loaded.get(model.lower()) or loaded.get(f"{model.lower()}:latest", {})
            size = said.get("details", {}).get("parameter_size", "")
            return Stated(said.get("context_length"), parameters(size))
        return None

    async def send(self, model: str, request: Request, dialect: Dialect) -> Reply:
        user = request.user
        if request.schema and dialect.schema == "described":
            user += "\n" + json.dumps({"schema of the reply": request.schema}, ensure_ascii=False)
        try:
            completion = await self._api.chat.completions.create(
                model=model,
                messages=[
                    {"role": "system", "content": request.system},
                    {"role": "user", "content": user},
                ],
                extra_body=self._fields(request, dialect),
                extra_headers=request.headers,
            )
            return self._reply(completion)
        except NONSENSE as error:
            raise _fault(error) from error

    def _fields(self, request: Request, dialect: Dialect) -> dict[str, Any]:
        fields: dict[str, Any] = {dialect.limit_field: request.max_tokens}
        if request.seed is not None:
            fields |= {"temperature": SAMPLING_TEMPERATURE, "seed": request.seed}
        elif dialect.greedy:
            fields["temperature"] = 0
        if dialect.effort:
            fields["reasoning_effort"] = dialect.effort
        if dialect.template_switch:
            fields["chat_template_kwargs"] = {"enable_thinking": False}
        if scales := self._endpoint.scales:
            fields["lora"] = [{"id": n, "scale": scale} for n, scale in enumerate(scales)]
        if not (schema := request.schema):
            if dialect.top_tokens:
                fields |= {"logprobs": True, "top_logprobs": dialect.top_tokens}
        elif dialect.schema != "described":
            if not self._endpoint.own:
                schema = portable(schema, bounded=dialect.schema == "enforced")
            shape = {"name": "reply", "strict": True, "schema": schema}
            fields["response_format"] = {"type": "json_schema", "json_schema": shape}
        return fields

    def _reply(self, completion: ChatCompletion) -> Reply:
        said: dict[str, Any] = completion.to_dict(warnings=False)
        # OpenRouter has sent status 200 by the time that its provider fails.
        if (error := said.get("error")) and not said.get("choices"):
            code = error.get("code")
            raise Fault(code if isinstance(code, int) else 500, json.dumps(error))
        counts = said.get("usage") or {}
        read = counts.get("prompt_tokens") or 0
        written = counts.get("completion_tokens") or 0
        usage = Usage(
            calls=1,
            prompt_tokens=read,
            cached_tokens=(counts.get("prompt_tokens_details") or {}).get("cached_tokens") or 0,
            # Gemini counts its thinking only in the total.
            completion_tokens=max(written, (counts.get("total_tokens") or 0) - read),
        )
        counted = counts or self._endpoint.is_free
        dollars = price_list.dollars(self._endpoint, usage, said.get("model")) if counted else None
        choice = (said.get("choices") or [{}])[0]
        message = choice.get("message") or {}
        text = message.get("content") or ""
        if isinstance(text, list):  # Mistral's, when it has reasoned
            text = "".join(part["text"] for part in text if part["type"] == "text")
        reasoned = (
            message.get("reasoning_content")
            or message.get("reasoning")
            or (counts.get("completion_tokens_details") or {}).get("reasoning_tokens")
            or usage.completion_tokens > written
            or text.lstrip().startswith("<think>")
        )
        first = first_token((choice.get("logprobs") or {}).get("content"))
        ending = FILTERED if message.get("refusal") else choice.get("finish_reason")
        return Reply(text, ending, first, usage, dollars, bool(reasoned))


def first_token(tokens: list[dict[str, Any]] | None) -> dict[str, float]:
    top = tokens[0].get("top_logprobs") if tokens else None
    return {one["token"]: math.exp(one["logprob"]) for one in top or ()}


async def listed(client: openai.AsyncOpenAI, model: str) -> Stated | None:
    with suppress(*NONSENSE):
        served = [one async for one in client.models.list(timeout=CONNECT_SECONDS)]
        # llama.cpp has one model, and answers to any name for it.
        is_llama = len(served) == 1 and served[0].owned_by == "llamacpp"
        for one in (one for one in served if one.id == model or is_llama):
            said: dict[str, Any] = one.to_dict(warnings=False)
            said |= said.get("meta") or {}
            sizes = (said.get(name) for name in CONTEXT_FIELDS)
            context = next((size for size in sizes if isinstance(size, int)), None)
            return Stated(context, float(said.get("n_params") or 0) or None)
        return Stated()
    return None


def _is_azure(url: str) -> bool:
    return "api-version=" in urlsplit(url).query


def _fault(error: Exception) -> Fault:
    if isinstance(error, openai.APIStatusError):
        return Fault(error.status_code, error.response.text, wait=_wait(error.response.headers))
    return Fault(unanswered(error) if isinstance(error, openai.APIConnectionError) else 200)


def _wait(headers: Mapping[str, str]) -> float | None:
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError, TypeError):
        return (parsedate_to_datetime(headers["retry-after"]) - datetime.now(UTC)).total_seconds()
    return None
