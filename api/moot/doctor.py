"""Checks what a debate needs. It downloads no model."""

import asyncio
import shutil
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

import psutil

from moot import servers
from moot.queue import marks
from moot.settings import ROLES, Settings
from moot_graph.errors import MootError
from moot_graph.storage import store
from moot_orchestrator.llm.client import Client
from moot_orchestrator.llm.local import server as model_server
from moot_orchestrator.llm.replies import schema

GB = 10**9
MEMORY_NEEDED = 4 * GB
DISK_NEEDED = 1 * GB
SHARED = "Reply in one word, which is either Yes or No. " * 8


@dataclass(frozen=True)
class Finding:
    check: str
    ok: bool
    detail: str


async def examine(settings: Settings) -> list[Finding]:
    checks: dict[str, Callable[[Settings], Awaitable[str]]] = {"machine": _machine, "neo4j": _neo4j}
    by_server: dict[object, list[str]] = {}
    for role in ROLES:
        by_server.setdefault(settings.server_for(role), []).append(role)
    for roles in by_server.values():
        name = "model" if len(by_server) == 1 else f"model ({', '.join(roles)})"
        pooled = settings.pool if settings.server_for(roles[0])[0] in settings.pool[:1] else ()
        checks[name] = partial(_model, role=roles[0], member=0)
        for member in range(1, len(pooled)):
            checks[f"{name}, server {member + 1}"] = partial(_model, role=roles[0], member=member)
    if settings.temporal_address:
        checks["temporal"] = _temporal
    findings = []
    for name, check in checks.items():
        try:
            findings.append(Finding(name, True, await check(settings)))
        except MootError as error:
            findings.append(Finding(name, False, str(error)))
    return findings


async def _machine(settings: Settings) -> str:
    memory = psutil.virtual_memory().total
    existing = next(path for path in (settings.home, *settings.home.parents) if path.exists())
    free = shutil.disk_usage(existing).free
    if free < DISK_NEEDED:
        raise MootError(f"Only {free / GB:.1f} GB is free at {settings.home}. Set MOOT_HOME.")
    if memory < MEMORY_NEEDED and not settings.pool:
        raise MootError(f"The local model needs {MEMORY_NEEDED // GB} GB. Set MOOT_MODEL_URL.")
    return (
        f"{memory / GB:.0f} GB of memory, {free / GB:.0f} GB free; "
        f"data in {settings.home}, downloads in {settings.cache}"
    )


async def _neo4j(settings: Settings) -> str:
    address = await asyncio.to_thread(servers.neo4j, settings)
    async with store.connect(address) as graph:
        [row] = await graph.read("admin/version")
    password = "" if settings.neo4j_uri else f", password in {settings.home / 'neo4j' / 'secret'}"
    return f"{row['version']} {row['edition']} at {address.uri}, user {address.user}{password}"


async def _temporal(settings: Settings) -> str:
    where = f"{settings.temporal_address}, task queue {settings.temporal_queue}"
    if not (workers := await marks.temporal(settings).workers()):
        raise MootError(f"No worker is asking Temporal at {where} for work. Start `moot worker`.")
    return f"{where}; workers seen in the last five minutes: {workers}"


async def _model(settings: Settings, role: str, member: int) -> str:
    url, name, _ = settings.server_for(role)
    if not (url or model_server.daemon(settings.home).process()):
        idle = "not running; the next debate starts it, and downloads it if need be"
        if settings.model_engine == "vllm":
            model_server.need_vllm()
            return f"{name or 'SmolLM3-3B'} on vLLM, {idle}"
        if not (name or settings.model_file):
            return f"SmolLM3-3B, {idle}"
    client = Client((await asyncio.to_thread(servers.model, settings, role)).pool[member])
    try:
        # The prompt does not give the word, so only an enforced schema can produce it.
        shape = schema(word=["moot"]).model_json_schema()
        shaped = await client.complete("Reply in JSON.", "Give one word.", 20, shape)
        # Twice, and long enough to fill some of the blocks in which a server caches.
        await client.complete(SHARED, "Is ice cold?", 1)
        bare = await client.complete(SHARED, "Is water wet?", 1)
        found = f"{await client.model()} at {client.endpoint.shown}"
        context = await client.context_tokens()
    finally:
        await client.close()
    if '"moot"' not in shaped.text:
        raise MootError(f"{found} does not enforce JSON schemas. Use a server that does.")
    wanted = settings.context_tokens
    if context and context < wanted:
        raise MootError(f"{found} takes {context:,} tokens. Set MOOT_CONTEXT_TOKENS to that.")
    told = (
        "gives log-probabilities"
        if bare.first_token
        else "gives no log-probabilities, so rulings are coarser",
        "caches prefixes"
        if bare.usage.cached_tokens
        else "reports no cached prefix, so debates may cost three times the prompt tokens",
        f"takes {context:,} tokens"
        if context
        else f"states no context length, so {wanted:,} tokens are assumed",
    )
    return "; ".join([found, "enforces schemas", *told])
