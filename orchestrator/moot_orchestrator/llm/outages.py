"""Says why a model cannot be used, and what to change."""

import json
from contextlib import suppress
from typing import Any

from moot_graph.errors import one_line
from moot_orchestrator.llm.endpoint import Endpoint, Outage
from moot_orchestrator.llm.exchange import TIMED_OUT, Fault
from moot_orchestrator.llm.providers import PROVIDERS, named

BY_URL = ("MOOT_MODEL_KEY", "MOOT_MODEL_URL")
HOLDERS = ("message", "error", "detail", "Message", "Error")


def outage(endpoint: Endpoint, fault: Fault) -> Outage:
    provider = PROVIDERS.get(endpoint.provider or "")
    key, address = (provider.keys[0], provider.addresses[0]) if provider else BY_URL
    server, said = endpoint.title, _message(fault.text)
    said = one_line(said.replace(endpoint.key, "…") if endpoint.key else said, 200).rstrip(".")
    if fault.status == 0:
        start = "Check the network" if endpoint.is_hosted else "Start it"
        return Outage(f"{server} is unreachable. {start}, or correct {address}.")
    if fault.status == TIMED_OUT and not fault.text:
        return Outage(
            f"{server} gave no reply within {endpoint.timeout:g} seconds. "
            "Raise MOOT_MODEL_TIMEOUT, or lower MOOT_MODEL_SLOTS."
        )
    if fault.status < 400:
        protocol = provider.title if provider else "OpenAI"
        return Outage(f"{server} does not speak the {protocol} protocol. Check {address}.")
    if fault.status == 401:
        return Outage(f"{server} refused the key. Check {key}.")
    if fault.status == 403:
        return Outage(f"{server} refused the key: {said}. Check {key}, and what it may use.")
    if fault.status == 402 or "insufficient_quota" in fault.text:
        return Outage(f"{server} says that the account's credit or quota is spent: {said}.")
    if fault.status == 404:
        remedy = f"Check MOOT_MODEL, and the /v1 in {address}"
        if endpoint.provider == "ollama":
            remedy = f"Run `ollama pull {endpoint.model}`"
        elif provider:
            remedy = "Check the model's name"
        elif named(endpoint.model):
            remedy += ", or unset that to reach the provider itself"
        return Outage(f"{server} answered 404{f' ({said})' * bool(provider)}. {remedy}.")
    busy = fault.status == 429 or fault.status >= 500
    remedy = "Wait for it to recover" if busy else "Check MOOT_MODEL and MOOT_CONTEXT_TOKENS"
    return Outage(f"{server} failed with status {fault.status}: {said}. {remedy}.")


def _message(said: Any) -> str:
    """The innermost message: a router's holds its provider's, and Gemini's is in a list."""
    if isinstance(said, str):
        with suppress(ValueError, RecursionError):
            said = json.loads(said)
    if isinstance(said, list) and said:
        return _message(said[0])
    if isinstance(said, dict):
        raw = said["metadata"].get("raw") if isinstance(said.get("metadata"), dict) else None
        if inner := raw or next(filter(None, map(said.get, HOLDERS)), None):
            return _message(inner)
    return str(said)
