"""Work that nobody watches: it stops when told, says when it fails, and lets requests by."""

import asyncio
import time
from contextlib import suppress

import pytest
from neo4j.exceptions import ClientError

from logs import claimed, then
from moot.queue import background, marks
from moot.queue.driver import Driver
from moot.web.event_loop import EventLoop
from moot_graph import moves as m
from moot_graph.analysts.merger import Behind
from moot_graph.chores import IN_BACKGROUND
from moot_graph.storage import lease
from test_log import fresh, stored


async def queued(session):
    debate = await stored(session, fresh())
    await session.queue.add(debate.id)
    return debate.id


async def keys(session, debate):
    return [turn.key.partition("/")[0] for turn in await session.transcript(debate)]


async def test_stop_takes_no_step_when_the_driver_gets_to_the_request_first(session, monkeypatch):
    debate, store = await queued(session), session.engine.store
    read = store.read

    async def overtaken(name, **parameters):
        rows = await read(name, **parameters)
        if name == "log/requests":
            monkeypatch.undo()
            await session.engine.advance(debate)
        return rows

    monkeypatch.setattr(store, "read", overtaken)
    assert (await session.stop(debate)).status == "stopped"
    assert await keys(session, debate) == ["open", "request"]


async def test_a_worker_that_read_the_queue_before_a_stop_takes_no_step(session):
    mark = await session.queue.mark(debate := await queued(session))
    await session.stop(debate)
    await Driver(session).run(debate, mark)
    assert await keys(session, debate) == ["open", "request"]


async def test_a_stop_that_comes_as_the_debate_closes_leaves_it_closed(session):
    debate = await stored(
        session, then(fresh(), "engine", m.Close(status="complete", brief={}, markdown=""))
    )
    await lease.request(session.engine.store, debate.id, "stop")
    await session.engine.heed(debate.id)
    assert await session.engine.log.read(debate.id) == debate
    assert await session.engine.store.read("log/requests", debate=debate.id) == []


async def test_a_refused_merge_is_told_holds_up_no_other_and_is_made_up_for(
    session, cypher, monkeypatch, caplog
):
    store, merger = session.engine.store, session.engine.merger
    refused, other = [await stored(session, claimed(fresh())) for _ in range(2)]
    write, tries = store.write, asyncio.Queue()

    async def refusing(name, **parameters):
        if name == "analysts/merge" and parameters["rows"]["debate"]["id"] == refused.id:
            tries.put_nowait(None)
            await store.driver.execute_query("RETURN 1 / 0")
        return await write(name, **parameters)

    async def merged():
        found = "MATCH (d:Debate) WHERE d.id IN $ids RETURN d.id AS id"
        return {row["id"] for row in await cypher(found, ids=[refused.id, other.id])}

    monkeypatch.setattr(store, "write", refusing)
    merger.note(refused)
    merger.note(other)
    timer = asyncio.create_task(merger.every(0.01))
    for _ in range(3):
        await tries.get()
    assert caplog.text.count(f"lacks turns of debate {refused.id}") == 1
    assert await merged() == {other.id}
    with pytest.raises(Behind, match="by zero"):
        await session.query("RETURN 1")
    assert "by zero" in (await session.verify(refused.id)).problems[0].text
    monkeypatch.undo()
    while "works again" not in caplog.text:
        await asyncio.sleep(0.02)
    timer.cancel()
    assert await merged() == {refused.id, other.id}


async def hold(session):
    async with lease.lease(session.engine.store, (await stored(session, fresh())).id):
        await asyncio.Future()


@pytest.mark.parametrize(
    ("query", "work"),
    [
        ("log/queue", lambda session: background.Background(session).dispatch()),
        ("log/queue", lambda session: session.queue.sweep()),
        ("log/take_lease", hold),
    ],
    ids=["dispatch", "sweep", "lease"],
)
async def test_a_loop_outlives_a_refusal_and_tells_of_it_once(
    session, monkeypatch, caplog, query, work
):
    store, tries = session.engine.store, asyncio.Queue()
    way = "write" if work is hold else "read"
    run, spared = getattr(store, way), [query] * (work is hold)  # the lease is taken first

    async def refusing(name, **parameters):
        if name != query or (spared and spared.pop()):
            return await run(name, **parameters)
        tries.put_nowait(None)
        raise ClientError

    monkeypatch.setattr(store, way, refusing)
    monkeypatch.setattr(background, "POLL_SECONDS", 0.01)
    monkeypatch.setattr(marks, "SWEEP_SECONDS", 0.01)
    monkeypatch.setattr(lease, "LEASE_SECONDS", 0.03)
    task = asyncio.create_task(work(session))
    for _ in range(3):
        await asyncio.wait_for(tries.get(), 60)
    task.cancel()
    with suppress(asyncio.CancelledError):
        await task
    assert caplog.text.count("is tried again") == 1


def test_a_request_overtakes_busy_debates_which_go_on_in_their_order():
    steps = []

    async def debate(n):
        IN_BACKGROUND.set(True)
        for _ in range(4):
            await asyncio.sleep(0)
            time.sleep(0.001)
            steps.append(n)

    async def serve():
        debates = asyncio.gather(*map(debate, range(40)))
        for _ in range(8):
            await asyncio.sleep(0)
        meanwhile = len(steps)
        await debates
        return meanwhile

    with asyncio.Runner(loop_factory=EventLoop) as runner:
        assert 0 < runner.run(serve()) <= 40  # asyncio's own loop does all 160 first
    assert steps == [*range(40)] * 4
