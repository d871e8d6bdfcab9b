"""A named provider's model, through pydantic-ai, which knows what each of them takes."""

import json
import logging
import math
import os
import warnings
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import httpx2
from botocore.exceptions import BotoCoreError
from pydantic_ai import exceptions, messages
from pydantic_ai.direct import model_request
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.tools import ToolDefinition

from moot_graph.errors import one_line
from moot_graph.moves import Usage
from moot_orchestrator.llm import openai_protocol
from moot_orchestrator.llm.dialect import Dialect, Room, portable
from moot_orchestrator.llm.endpoint import Endpoint, Outage
from moot_orchestrator.llm.exchange import FILTERED, Fault, Reply, Request, Stated, unanswered

log = logging.getLogger("moot")
WITH_LOGPROBS = ("openai", "azure", "openrouter", "google")
TOP_TOKENS = 5  # the most that Azure and GPT-5 give

# Every model is asked for temperature 0, and it is the library's job to leave that out.
warnings.filterwarnings("ignore", "Sampling parameters", module="pydantic_ai")
warnings.filterwarnings("ignore", category=exceptions.UnsupportedSettingWarning)
warnings.filterwarnings("ignore", category=exceptions.DeprecatedModelWarning)  # logged instead


class Hosted:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._http = openai_protocol.http_client(endpoint)
        try:
            self._model = _model(endpoint, self._http)
            reasons = self._model.profile.get("thinking_always_enabled")
        except exceptions.UserError as error:
            raise Outage(f"{endpoint.title} cannot be used: {one_line(error)}") from error
        if self._model.profile.get("deprecation"):
            log.warning("%s is being retired by its provider. Choose a newer one.", endpoint.model)
        self.dialect = Dialect(
            template_switch=False,
            top_tokens=TOP_TOKENS if endpoint.provider in WITH_LOGPROBS and not reasons else 0,
            room=Room.REASONING if reasons else Room.SPARE,
            limit_field="max_completion_tokens",
        )

    async def close(self) -> None:
        await self._http.aclose()

    async def stated(self, model: str) -> Stated:
        """From the library's table or, for a model that is not in it, from the provider."""
        if known := self._model.context_window:
            return Stated(known)
        client: Any = self._model.provider and self._model.provider.client
        size = None
        with suppress(Exception):  # each provider's library has errors of its own
            match self._endpoint.provider:
                case "anthropic":
                    size = (await client.models.retrieve(model)).max_input_tokens
                case "google":
                    size = (await client.aio.models.get(model=model)).input_token_limit
                case "mistral":
                    size = (await client.models.retrieve_async(model_id=model)).max_context_length
                case "openai" | "openrouter":
                    return await openai_protocol.listed(client, model) or Stated()
        return Stated(size)

    async def send(self, model: str, request: Request, dialect: Dialect) -> Reply:
        settings: Any = {
            "max_tokens": request.max_tokens,
            "cache": {"messages": False},  # a user message is never sent twice
            "extra_headers": request.headers,
        }
        # Only these would retry. For another, the setting would copy its client, and the copy
        # would read the OPENAI_ variables.
        if self._endpoint.provider in ("anthropic", "openai"):
            settings |= {"max_retries": 0, "timeout": self._endpoint.timeout}
        if dialect.greedy:
            settings["temperature"] = 0
        if dialect.effort:
            settings["thinking"] = dialect.effort != "none" and dialect.effort
        if dialect.top_tokens and not request.schema:
            family = "google" if self._endpoint.provider == "google" else "openai"
            settings |= {f"{family}_logprobs": True, f"{family}_top_logprobs": dialect.top_tokens}
        try:
            response = await model_request(
                self._model,
                [messages.ModelRequest([messages.UserPromptPart(request.user)])],
                model_settings=settings,
                model_request_parameters=self._parameters(request, dialect),
                instrument=False,
            )
        except exceptions.ContentFilterError as error:
            raise Fault(400, FILTERED) from error
        except exceptions.ModelAPIError as error:
            said = json.dumps(error.body, default=str) if error.body else error.message
            if isinstance(error, exceptions.ModelConnectionError):
                raise Fault(unanswered(error)) from error
            raise Fault(_status(error), said, wait=error.retry_after) from error
        except exceptions.UnexpectedModelBehavior as error:
            raise Fault(200, error.message) from error
        except exceptions.UserError as error:
            raise Fault(400, error.message) from error
        except BotoCoreError as error:
            raise Outage(f"Bedrock cannot be used: {one_line(error)}") from error
        return self._reply(model, response)

    def _parameters(self, request: Request, dialect: Dialect) -> ModelRequestParameters:
        asked = ModelRequestParameters(instruction_parts=[messages.InstructionPart(request.system)])
        if not request.schema:
            return asked
        schema = portable(request.schema, bounded=dialect.schema != "unbounded")
        if dialect.schema == "described":
            shape = OutputObjectDefinition(schema, "reply")
            return replace(asked, output_mode="prompted", output_object=shape)
        if self._model.profile.get("supports_json_schema_output"):
            shape = OutputObjectDefinition(schema, "reply", strict=True)
            return replace(asked, output_mode="native", output_object=shape)
        tool = ToolDefinition(
            name="reply", description="The reply.", parameters_json_schema=schema, kind="output"
        )
        return replace(asked, output_mode="tool", output_tools=[tool], allow_text_output=False)

    def _reply(self, model: str, response: messages.ModelResponse) -> Reply:
        counts, details = response.usage, response.provider_details or {}
        usage = Usage(
            calls=1,
            prompt_tokens=counts.input_tokens,
            cached_tokens=counts.cache_read_tokens,
            completion_tokens=counts.output_tokens,
        )
        calls = response.tool_calls
        text = calls[0].args_as_json_str() if calls else response.text or ""
        thought = (counts.details.get(name) for name in ("reasoning_tokens", "thoughts_tokens"))
        return Reply(
            text,
            response.finish_reason,
            _first_token(details.get("logprobs")),
            usage,
            details.get("cost", _dollars(model, response)),  # OpenRouter says what it charged
            bool(response.thinking) or any(thought),
        )


def _model(endpoint: Endpoint, http: httpx2.AsyncClient) -> Model:
    """Each provider's library takes a second or more to import."""
    name, url, key = endpoint.model or "", endpoint.url, endpoint.key
    given: dict[str, Any] = {"api_key": key, "base_url": url, "http_client": http}
    match endpoint.provider:
        case "anthropic":
            from pydantic_ai.models.anthropic import AnthropicModel
            from pydantic_ai.providers.anthropic import AnthropicProvider

            return AnthropicModel(name, provider=AnthropicProvider(**given))
        case "google":
            from pydantic_ai.models.google import GoogleModel
            from pydantic_ai.providers.google import GoogleProvider

            return GoogleModel(name, provider=GoogleProvider(**given))
        case "mistral":
            from pydantic_ai.models.mistral import MistralModel
            from pydantic_ai.providers.mistral import MistralProvider

            given["base_url"] = url.rstrip("/").removesuffix("/v1")
            return MistralModel(name, provider=MistralProvider(**given))
        case "openrouter":
            from pydantic_ai.models.openrouter import OpenRouterModel
            from pydantic_ai.providers.openrouter import OpenRouterProvider

            client: Any = openai_protocol.api(endpoint, url, http)
            return OpenRouterModel(name, provider=OpenRouterProvider(openai_client=client))
        case "bedrock":
            return _bedrock(endpoint)
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.azure import AzureProvider
    from pydantic_ai.providers.openai import OpenAIProvider

    if endpoint.provider == "azure":
        client = openai_protocol.api(endpoint, _azure_url(url, name), http)
        return OpenAIChatModel(name, provider=AzureProvider(openai_client=client))
    return OpenAIChatModel(name, provider=OpenAIProvider(**given))


def _azure_url(endpoint: str, deployment: str) -> str:
    """The v1 API, unless a version is given. The portal shows addresses with and without a path."""
    parts = urlsplit(endpoint)
    root, _, path = parts.path.rstrip("/").partition("/openai")
    version = dict(parse_qsl(parts.query)).get("api-version") or os.getenv("OPENAI_API_VERSION")
    if version and not path.startswith("/v1"):
        path, query = f"{root}/openai/deployments/{deployment}", f"api-version={version}"
        return parts._replace(path=path, query=query).geturl()
    return parts._replace(path=f"{root}/openai/v1").geturl()


def _bedrock(endpoint: Endpoint) -> Model:
    import boto3
    from pydantic_ai.models.bedrock import BedrockConverseModel
    from pydantic_ai.providers.bedrock import BedrockProvider

    try:
        session = boto3.Session(region_name=os.getenv("AWS_REGION") or None)
        if not session.region_name:
            raise Outage("Bedrock has no region. Set AWS_REGION, such as us-east-1.")
        if not (endpoint.key or session.get_credentials()):
            raise Outage("Bedrock has no key. Set AWS_BEARER_TOKEN_BEDROCK, or AWS_PROFILE.")
        given: dict[str, Any] = {"api_key": endpoint.key, "base_url": endpoint.url or None}
        provider = BedrockProvider(
            region_name=session.region_name, aws_read_timeout=endpoint.timeout, **given
        )
    except BotoCoreError as error:
        raise Outage(f"Bedrock cannot be used: {one_line(error)}. Check AWS_PROFILE.") from error
    return BedrockConverseModel(endpoint.model or "", provider=provider)


def _status(error: exceptions.ModelAPIError) -> int:
    kinds = {
        exceptions.ModelRateLimitError: 429,
        exceptions.ModelQuotaExceededError: 402,
        exceptions.ModelAuthenticationError: 401,  # Google says 400 of a wrong key
        exceptions.ModelInvalidResponseError: 200,
    }
    rejected = isinstance(error, exceptions.ModelRequestRejectedError)
    status: int = getattr(error, "status_code", 400 if rejected else 500)
    known = (code for kind, code in kinds.items() if isinstance(error, kind))
    return status if status == 403 else next(known, status)


def _first_token(logprobs: Any) -> dict[str, float]:
    if not isinstance(logprobs, dict):
        return openai_protocol.first_token(logprobs)
    [first, *_] = logprobs.get("top_candidates") or [{}]
    return {one["token"]: math.exp(one["log_probability"]) for one in first.get("candidates") or ()}


def _dollars(model: str, response: messages.ModelResponse) -> float | None:
    """The model that answered tells more than a deployment's name, but may be too new."""
    if response.finish_reason == FILTERED and not response.usage.input_tokens:
        return 0
    for name in (response.model_name, model):
        with suppress(LookupError, ValueError):
            return float(replace(response, model_name=name).cost().total_price)
    return None
