"""One process drives a debate at a time. Others leave requests in its inbox."""

import asyncio
import os
import socket
import uuid
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Literal

import psutil
from neo4j.exceptions import Neo4jError

from moot_graph.chores import Chore
from moot_graph.errors import Conflict, MootError
from moot_graph.storage.store import Store

LEASE_SECONDS = 30
POLL_SECONDS = 0.2
Action = Literal["stop", "synthesize"]


def lease(store: Store, debate: str) -> AbstractAsyncContextManager[None]:
    """Hold the debate. The log's uniqueness, not this, is what fences off a stale holder."""
    refusal = f"Debate {debate} is running elsewhere. Wait, or run `moot stop {debate}`."
    return held(store, "log", refusal, debate=debate)


@asynccontextmanager
async def held(
    store: Store, queries: str, refusal: str | None = None, **key: str
) -> AsyncIterator[None]:
    """By the `take_lease` and `release_lease` among `queries`. Without a `refusal`, it waits."""
    me = f"{socket.gethostname()} {os.getpid()} {uuid.uuid4().hex}"

    async def take(dead: str = "") -> str:
        terms = {"holder": me, "dead": dead, "milliseconds": LEASE_SECONDS * 1000}
        return str((await store.write(f"{queries}/take_lease", **key, **terms))[0]["holder"])

    async def renew() -> None:
        [(kind, name)] = key.items()
        renewing = Chore(f"Renewing the hold on {kind} {name}")
        while True:
            await asyncio.sleep(LEASE_SECONDS / 3)
            with renewing:
                await take()

    while (holder := await take()) != me and (alive(holder) or await take(dead=holder) != me):
        if refusal:
            raise Conflict(refusal)
        await asyncio.sleep(POLL_SECONDS)
    heartbeat = asyncio.create_task(renew())
    try:
        yield
    finally:
        heartbeat.cancel()
        with suppress(MootError, Neo4jError, TimeoutError):  # it lapses by itself
            await asyncio.wait_for(store.write(f"{queries}/release_lease", **key, holder=me), 3)


def alive(holder: str | None) -> bool:
    """False for a holder on this machine that was killed: nobody need wait for its lease."""
    if holder is None:
        return False
    host, pid, _ = holder.rsplit(" ", 2)
    if host != socket.gethostname():
        return True
    try:
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def request(store: Store, debate: str, action: Action) -> None:
    await store.write("log/leave_request", debate=debate, id=uuid.uuid4().hex, action=action)
