"""Loopback servers that refuse what each provider's docs and error replies say that it refuses.

What they accept is answered by the scripted model.
"""

import json
import re
from functools import partial
from urllib.parse import parse_qs, urlsplit

from scripted import Request, ScriptedServer, _Handler

KEY = "key-of-this-provider"
READ, CACHED, WRITTEN, THOUGHT = 1000, 600, 10, 300  # tokens of each reply
CONTEXT = 50_000
CHAT = {"model", "messages", "stream", "temperature", "response_format", "tools", "tool_choice"}
OPENAI = CHAT | {"max_tokens", "max_completion_tokens", "logprobs", "top_logprobs"}
NOT_FOR_CLAUDE = re.compile(r'(?<!\\)"(maxItems|m..imum|m..Length|minItems(?=": [2-9]))"')


class Refusal(Exception):
    def __init__(self, status, body, headers=()):
        self.status, self.body, self.headers = status, body, dict(headers)


class Mock(ScriptedServer):
    """`provider` is one of the functions below. Its filter blocks prompts that hold `banned`."""

    def __init__(self, provider):
        super().__init__()
        self._server.RequestHandlerClass = _Provider
        self.provider = provider
        self.root = self.url.removesuffix("/v1")
        self.seen, self.refused = [], []
        self.banned = None
        self.stated = {}  # of each model that it lists
        self.limited = 0  # requests still to be answered with 429


class Exchange:
    def __init__(self, mock, target, headers, body):
        self.mock, self.body = mock, body
        self.path, self.query = urlsplit(target).path, parse_qs(urlsplit(target).query)
        self.headers = {name.lower(): value for name, value in headers.items()}

    @property
    def is_banned(self):
        return bool(self.mock.banned) and self.mock.banned in json.dumps(self.body)

    def answer(self, texts, schema):
        body = {"messages": [{"content": _text(text)} for text in texts]}
        if schema:
            body["response_format"] = {"json_schema": {"schema": schema}}
        return self.mock.reply_to(Request(body, self.headers)).content

    def need(self, header, value, body):
        if self.headers.get(header) != value:
            raise Refusal(401, body)


def _text(content):
    return content if isinstance(content, str) else "\n".join(p.get("text", "") for p in content)


def _error(message, status=400, **more):
    return Refusal(status, {"error": {"message": message, "type": "invalid_request_error", **more}})


def _limit(body):
    return body.get("max_completion_tokens") or body.get("max_tokens") or CONTEXT


def _schema(body):
    if tools := body.get("tools"):
        return tools[0]["function"]["parameters"]
    return body.get("response_format", {}).get("json_schema", {}).get("schema")


def _chat(asked, thinks=False, logprobs=True, model=None, thoughts="reasoning"):
    """A chat completion. A model that thinks says nothing unless it has the room."""
    body, spent = asked.body, THOUGHT * thinks
    choice = {"index": 0, "finish_reason": "length", "message": {"role": "assistant"}}
    choice["message"] |= {"content": None} | ({thoughts: "Hm."} if thinks and thoughts else {})
    if _limit(body) > spent:
        said = asked.answer([message["content"] for message in body["messages"]], _schema(body))
        choice["finish_reason"] = "stop"
        if tools := body.get("tools"):
            function = {"name": tools[0]["function"]["name"], "arguments": said}
            calls = [{"id": "abcdefghi", "type": "function", "function": function}]
            choice["message"]["tool_calls"], choice["finish_reason"] = calls, "tool_calls"
        else:
            choice["message"]["content"] = said
        if logprobs and body.get("logprobs"):
            token = {"token": said, "logprob": -0.01, "bytes": None}
            choice["logprobs"] = {"content": [token | {"top_logprobs": [token]}]}
    usage = {"prompt_tokens": READ, "completion_tokens": WRITTEN + spent}
    usage |= {"total_tokens": sum(usage.values())}
    usage |= {"prompt_tokens_details": {"cached_tokens": CACHED}}
    about = {"id": "1", "object": "chat.completion", "created": 1, "model": model or body["model"]}
    if thinks:
        usage["completion_tokens_details"] = {"reasoning_tokens": spent}
    return about | {"choices": [choice], "usage": usage}


def _openai_rules(body, model):
    """Whether the model reasons. GPT-5 must, GPT-5.2 may, and GPT-4.1 cannot."""
    new = model.startswith("gpt-5")
    known = OPENAI | ({"reasoning_effort"} if new else set())
    for name in sorted(body.keys() - known):
        raise _error(f"Unrecognized request argument supplied: {name}")
    effort = body.get("reasoning_effort", "medium" if model == "gpt-5" else "none")
    if new and "max_tokens" in body:
        raise _error("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    if model == "gpt-5" and effort == "none":
        raise _error("Unsupported value: 'reasoning_effort' does not support 'none'.")
    if effort != "none" and body.get("temperature", 1) != 1:
        raise _error("Unsupported value: 'temperature' does not support 0 with this model.")
    if effort != "none" and body.get("logprobs"):
        raise _error("You are not allowed to request logprobs from this model", 403)
    if new and body.get("top_logprobs", 0) > 5:
        raise _error("Invalid value for 'top_logprobs': must be less than or equal to 5.")
    if new and _limit(body) < 16:
        raise _error("Could not finish the message because max_tokens was reached.")
    schema = _schema(body)
    if schema and (
        schema.get("additionalProperties", True) or {*schema["required"]} != {*schema["properties"]}
    ):
        raise _error("Invalid schema for response_format: every field must be required.")
    return effort != "none"


def _bearer(asked):
    wrong = {"error": {"message": "Incorrect API key provided.", "code": "invalid_api_key"}}
    asked.need("authorization", f"Bearer {KEY}", wrong)


def openai(asked):
    _bearer(asked)
    return _chat(asked, _openai_rules(asked.body, asked.body["model"]), thoughts=None)


def azure(asked, model="gpt-5"):
    """A deployment's name does not tell its model."""
    if asked.path == "/openai/v1/chat/completions":
        _bearer(asked)
    elif asked.path == "/openai/deployments/ours/chat/completions" and "api-version" in asked.query:
        asked.need("api-key", KEY, {"error": {"code": "401", "message": "Access denied."}})
    else:
        raise Refusal(404, {"error": {"code": "404", "message": "Resource not found"}})
    if asked.body.get("top_logprobs", 0) > 5:
        raise _error("Invalid value for 'top_logprobs': must be less than or equal to 5.")
    thinks = _openai_rules(asked.body, model)
    if asked.is_banned:
        policy = {"code": "ResponsibleAIPolicyViolation"}
        raise _error("The response was filtered.", code="content_filter", innererror=policy)
    return _chat(asked, thinks, model=model, thoughts=None)


def openrouter(asked):
    """It passes on its provider's refusal, under a message that says nothing."""
    _bearer(asked)
    body, raw = asked.body, None
    if asked.is_banned:
        flagged = {"reasons": ["violence"], "flagged_input": asked.mock.banned}
        raise _error("This model requires moderation.", 403, code=403, metadata=flagged)
    if _limit(body) < 16:
        raw = "Invalid 'max_output_tokens': integer below minimum value. Expected a value >= 16."
    elif "claude" in body["model"] and (found := NOT_FOR_CLAUDE.search(json.dumps(_schema(body)))):
        raw = f"output_config.format.schema: property '{found[1]}' is not supported"
    if raw:
        metadata = {"raw": json.dumps({"error": {"message": raw}}), "provider_name": "Some"}
        raise _error("Provider returned error", code=400, metadata=metadata)
    reply = _chat(asked, logprobs=False) | {"provider": "Some"}
    reply["choices"][0]["native_finish_reason"] = "stop"
    return reply


def mistral(asked):
    _bearer(asked)
    known = CHAT | {"max_tokens", "top_p", "n", "parallel_tool_calls", "prompt_cache_key"}
    known |= {"stop", "frequency_penalty", "presence_penalty", "random_seed", "safe_prompt"}
    known |= {"reasoning_effort"} if "small" in asked.body["model"] else set()
    if extra := sorted(asked.body.keys() - known):
        detail = [{"type": "extra_forbidden", "loc": ["body", name]} for name in extra]
        raise Refusal(422, {"detail": [one | {"msg": "Extra inputs"} for one in detail]})
    return _chat(asked)


def gemini_by_url(asked):
    """Gemini 2.5 Pro, which thinks unseen, at Google's OpenAI-protocol address."""

    def refusal(message):
        return Refusal(400, [{"error": {"code": 400, "message": message}}])

    _bearer(asked)
    known = CHAT | {"max_tokens", "max_completion_tokens", "reasoning_effort"}
    for name in sorted(asked.body.keys() - known):
        raise refusal(f'Invalid JSON payload received. Unknown name "{name}": Cannot find field.')
    if asked.body.get("reasoning_effort") == "none":
        raise refusal("Budget 0 is invalid. This model only works in thinking mode.")
    reply = _chat(asked, thinks=True, thoughts=None)
    reply["usage"]["completion_tokens"] -= reply["usage"].pop("completion_tokens_details")[
        "reasoning_tokens"
    ]
    if '"const"' in json.dumps(_schema(asked.body)):
        reply["choices"][0]["message"]["content"] = "{}"
    return reply


def lm_studio(asked):
    """It refuses nothing, and its model thinks whatever it is told."""
    return _chat(asked, thinks=True, logprobs=False, thoughts="reasoning_content")


def vllm_with_mistral(asked):
    if "chat_template_kwargs" in asked.body:
        raise _error("chat_template is not supported for Mistral tokenizers.")
    if "reasoning_effort" in asked.body:
        raise _error("Kwargs ['reasoning_effort'] are not supported by `apply_chat_template`.")
    return _chat(asked)


def ollama(asked):
    """gpt-oss thinks however it is asked."""
    if asked.path == "/api/generate":
        asked.mock.models = [asked.body["model"]]
        return {"done": True, "done_reason": "load"}
    return _chat(asked, thinks=asked.body["model"].startswith("gpt-oss"))


def anthropic(asked):
    def refusal(message, kind="invalid_request_error"):
        return {"type": "error", "error": {"type": kind, "message": message}}

    if asked.headers.get("x-api-key") != KEY:
        asked.need("authorization", f"Bearer {KEY}", refusal("invalid key", "authentication_error"))
    body = asked.body
    known = {"model", "messages", "system", "max_tokens", "temperature", "thinking", "stream"}
    for name in sorted(body.keys() - known - {"output_config", "tools", "tool_choice"}):
        raise Refusal(400, refusal(f"{name}: Extra inputs are not permitted"))
    schema = body.get("output_config", {}).get("format", {}).get("schema")
    if found := NOT_FOR_CLAUDE.search(json.dumps(schema)):
        raise Refusal(400, refusal(f"output_config.format.schema: '{found[1]}' is not supported"))
    cached = CACHED * any("cache_control" in block for block in body["system"])
    usage = {"input_tokens": READ - cached, "cache_read_input_tokens": cached}
    reply = {"id": "1", "type": "message", "role": "assistant", "model": body["model"]}
    reply |= {"usage": usage | {"output_tokens": WRITTEN}, "content": [], "stop_reason": "refusal"}
    if asked.is_banned:
        return reply
    said = asked.answer([body["system"], body["messages"][0]["content"]], schema)
    return reply | {"content": [{"type": "text", "text": said}], "stop_reason": "end_turn"}


def google(asked):
    def refusal(message, **more):
        error = {"code": 400, "message": message, "status": "INVALID_ARGUMENT"}
        return Refusal(400, {"error": error | more})

    if asked.headers.get("x-goog-api-key") != KEY:
        why = {"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": "API_KEY_INVALID"}
        raise refusal("API key not valid. Please pass a valid API key.", details=[why])
    model = re.fullmatch(r"/v1beta/models/(.+):generateContent", asked.path)[1]
    body, config = asked.body, asked.body["generationConfig"]
    thinking = config.get("thinkingConfig", {})
    thinks = thinking.get("thinkingBudget", thinking.get("thinking_budget")) != 0
    if "pro" in model and not thinks:
        raise refusal("Budget 0 is invalid. This model only works in thinking mode.")
    if config.get("responseLogprobs"):
        raise refusal(f"Logprobs is not enabled for models/{model}")
    usage = {"promptTokenCount": READ, "cachedContentTokenCount": CACHED}
    usage |= {"candidatesTokenCount": WRITTEN, "thoughtsTokenCount": THOUGHT * thinks}
    reply = {"modelVersion": model, "responseId": "1", "usageMetadata": usage}
    if asked.is_banned:
        return reply | {"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}
    if config["maxOutputTokens"] <= THOUGHT * thinks:
        return reply | {"candidates": [{"content": {}, "finishReason": "MAX_TOKENS"}]}
    schema = config.get("responseJsonSchema")
    said = asked.answer([body["systemInstruction"]["parts"], body["contents"][0]["parts"]], schema)
    said = "{}" if '"const"' in json.dumps(schema) else said
    content = {"role": "model", "parts": [{"text": said}]}
    return reply | {"candidates": [{"content": content, "finishReason": "STOP"}]}


def bedrock(asked):
    """The Converse API."""
    signed = asked.headers.get("authorization", "")
    if not signed.startswith(f"AWS4-HMAC-SHA256 Credential={KEY}/"):
        denied = {"x-amzn-ErrorType": "UnrecognizedClientException"}
        raise Refusal(403, {"message": "The security token is invalid."}, denied)
    body = asked.body
    shape = body.get("outputConfig", {}).get("textFormat", {}).get("structure")
    schema = shape and json.loads(shape["jsonSchema"]["schema"])
    if found := NOT_FOR_CLAUDE.search(json.dumps(schema)):
        invalid = {"x-amzn-ErrorType": "ValidationException"}
        raise Refusal(400, {"message": f"schema: '{found[1]}' is not supported"}, invalid)
    cached = CACHED * any("cachePoint" in block for block in body["system"])
    usage = {"inputTokens": READ - cached, "cacheReadInputTokens": cached}
    usage |= {"outputTokens": WRITTEN, "totalTokens": READ + WRITTEN}
    tool = body.get("toolConfig", {}).get("tools", [{}])[0].get("toolSpec")
    schema = tool["inputSchema"]["json"] if tool else schema
    block, ending = {"text": "Sorry."}, "content_filtered"
    if not asked.is_banned:
        said = asked.answer([body["system"], body["messages"][0]["content"]], schema)
        block, ending = {"text": said}, "end_turn"
        if tool:
            use = {"toolUseId": "1", "name": tool["name"], "input": json.loads(said)}
            block, ending = {"toolUse": use}, "tool_use"
    message = {"role": "assistant", "content": [block]}
    return {"output": {"message": message}, "stopReason": ending, "usage": usage}


azure_without_reasoning = partial(azure, model="gpt-4.1")


class _Provider(_Handler):
    def do_GET(self):
        mock = self.server.owner
        mock.seen.append(Exchange(mock, self.path, self.headers, {}))
        named = [{"id": name, "name": name, "context_length": CONTEXT} for name in mock.models]
        named = [one | mock.stated for one in named]
        one = {"id": "one", "type": "base", "capabilities": {}, "max_context_length": CONTEXT}
        self._send(200, {"data": named, "models": named, "inputTokenLimit": CONTEXT} | one)

    def do_POST(self):
        mock = self.server.owner
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        mock.seen.append(asked := Exchange(mock, self.path, self.headers, body))
        try:
            if mock.limited and "/api/" not in self.path:
                mock.limited -= 1
                slow = {"retry-after-ms": "1", "x-amzn-ErrorType": "ThrottlingException"}
                raise Refusal(429, {"error": {"code": 429, "message": "Slow down."}}, slow)
            self._send(200, mock.provider(asked))
        except Refusal as refusal:
            mock.refused.append(refusal)
            self._send(refusal.status, refusal.body, refusal.headers)
