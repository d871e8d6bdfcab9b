"""One process drives a debate at a time. Others leave requests in its inbox."""

import asyncio
import os
import socket
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Literal

import psutil
from neo4j.exceptions import Neo4jError

from moot_graph.chores import Chore
from moot_graph.errors import Conflict, MootError
from moot_graph.storage.store import Store

LEASE_SECONDS = 30
Action = Literal["stop", "synthesize"]


@asynccontextmanager
async def lease(store: Store, debate: str) -> AsyncIterator[None]:
    """Hold the debate. The log's uniqueness, not this, is what fences off a stale holder."""
    me = f"{socket.gethostname()} {os.getpid()} {uuid.uuid4().hex}"

    async def take(dead: str = "") -> str:
        rows = await store.write(
            "log/take_lease", debate=debate, holder=me, dead=dead, milliseconds=LEASE_SECONDS * 1000
        )
        return str(rows[0]["holder"])

    async def renew() -> None:
        renewing = Chore(f"Renewing the hold on debate {debate}")
        while True:
            await asyncio.sleep(LEASE_SECONDS / 3)
            with renewing:
                await take()

    holder = await take()
    if holder != me and (alive(holder) or await take(dead=holder) != me):
        raise Conflict(f"Debate {debate} is running elsewhere. Wait, or run `moot stop {debate}`.")
    heartbeat = asyncio.create_task(renew())
    try:
        yield
    finally:
        heartbeat.cancel()
        with suppress(MootError, Neo4jError, TimeoutError):  # it lapses by itself
            await asyncio.wait_for(store.write("log/release_lease", debate=debate, holder=me), 3)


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
