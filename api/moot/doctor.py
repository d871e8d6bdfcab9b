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
from moot_orchestrator.llm.local import advice, gpu_builds, llama, weights
from moot_orchestrator.llm.local import server as model_server
from moot_orchestrator.llm.probe import probe

GB = 10**9
MEMORY_NEEDED = 4 * GB
DISK_NEEDED = 1 * GB


@dataclass(frozen=True)
class Finding:
    check: str
    ok: bool
    detail: str


async def examine(settings: Settings) -> list[Finding]:
    checks: dict[str, Callable[[Settings], Awaitable[str]]] = {"machine": _machine, "neo4j": _neo4j}
    if settings.model_engine != "vllm" and any(servers.is_own(settings, role) for role in ROLES):
        checks["processor"] = _processor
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
    if memory < MEMORY_NEEDED and any(servers.is_own(settings, role) for role in ROLES):
        raise MootError(f"The local model needs {MEMORY_NEEDED // GB} GB. Set MOOT_MODEL_URL.")
    return (
        f"{memory / GB:.0f} GB of memory, {free / GB:.0f} GB free; "
        f"data in {settings.home}, downloads in {settings.cache}"
    )


async def _processor(settings: Settings) -> str:
    choice = await asyncio.to_thread(gpu_builds.choose, settings.gpu, settings.cache, False)
    server = model_server.daemon(settings.home)
    if server.process() and (said := server.folder / llama.RUNS_ON).exists():
        where = f"runs on {said.read_text('utf-8')}"
    else:
        where = f"will run on {' and '.join(map(str, choice.gpus)) or llama.on_cpu(False)}"
    if (failed := server.folder / model_server.GPU_LOG).exists():
        where += f"; its last start failed on the GPU (see {failed})"
    name = settings.model_file.name if settings.model_file else settings.model
    tips = (*choice.unused, advice.compiler(choice), advice.larger(choice, name))
    return "; ".join([f"the local model {where}", *filter(None, tips)])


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


def _is_up(settings: Settings) -> bool:
    """Another model's server does not count if replacing it would start a download."""
    if not model_server.daemon(settings.home).process():
        return False
    release = weights.named(settings.model)
    if settings.model_engine == "vllm" or settings.model_file or not release:
        return True
    return weights.is_held(release, settings.cache)


async def _model(settings: Settings, role: str, member: int) -> str:
    name = settings.server_for(role)[1]
    if servers.is_own(settings, role) and not _is_up(settings):
        idle = "not running; the next debate starts it, and downloads it if need be"
        if settings.model_engine == "vllm":
            model_server.need_vllm()
            return f"{name or 'SmolLM3-3B'} on vLLM, {idle}"
        if not settings.model_file and name == settings.model and (own := weights.named(name)):
            return f"{own.name}, {idle}"
    client = Client((await asyncio.to_thread(servers.model, settings, role)).pool[member])
    try:
        return await probe(client, has_prices=bool(settings.prices.model_fields_set))
    finally:
        await client.close()
