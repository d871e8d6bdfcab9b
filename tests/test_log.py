"""Both buffers and the lease, on a real Neo4j."""

import asyncio
import uuid

import pytest

from logs import anchored, claimed, opened, then
from moot_graph import moves as m
from moot_graph.errors import Conflict, MootError
from moot_graph.state import fold
from moot_graph.storage.lease import lease
from moot_graph.storage.migrations import migrate


async def stored(session, debate):
    turns = list(debate.turns.values())
    for n in range(len(turns)):
        await session.engine.log.append(fold(turns[: n + 1]))
    return debate


def fresh():
    return opened(uuid.uuid4().hex)


async def test_writing_a_turn_twice_stores_it_once(session):
    debate = await stored(session, claimed(fresh()))
    await session.engine.log.append(debate)
    assert await session.engine.log.read(debate.id) == debate


async def test_a_stale_writer_fails_and_the_debates_in_its_commit_do_not(session):
    log = session.engine.log
    start, bystander = await stored(session, fresh()), await stored(session, fresh())
    await log.append(claimed(start))
    stale, moved_on = then(start, "user", m.Adjourn()), claimed(bystander)
    outcomes = await asyncio.gather(log.append(stale), log.append(moved_on), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [Conflict, bool]
    assert await log.read(start.id) == claimed(start)
    assert await log.read(bystander.id) == moved_on


async def test_a_step_cannot_be_stored_twice_and_fails_only_its_own_debate(session):
    log = session.engine.log
    start, bystander = await stored(session, fresh()), await stored(session, fresh())
    await log.append(then(start, "user", m.Adjourn(), "step"))
    again = then(then(start, "user", m.Adjourn()), "user", m.Adjourn(), "step")
    appends = (log.append(again), log.append(claimed(bystander)))
    outcomes = await asyncio.gather(*appends, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [Conflict, bool]


async def test_turns_of_many_debates_share_a_commit(session, monkeypatch):
    store, commits = session.engine.store, []
    write = store.write
    monkeypatch.setattr(store, "write", lambda name, **p: commits.append(name) or write(name, **p))
    await asyncio.gather(*(session.engine.log.append(fresh()) for _ in range(50)))
    assert commits == ["log/append"]


async def test_a_query_sees_turns_that_no_merger_was_told_of(session):
    debate = await stored(session, anchored(fresh()))
    rows = await session.query(
        "MATCH (c:Claim {debate: $d}) RETURN c.status AS s", {"d": debate.id}
    )
    assert rows == [{"s": "anchor"}]


async def test_an_older_state_does_not_overwrite_the_graph(session):
    debate = await stored(session, anchored(fresh()))
    for state in (debate, fold(list(debate.turns.values())[:2])):
        session.engine.merger.note(state)
        await session.engine.merger.flush()
    records = await session.engine.store.driver.execute_query(
        "MATCH (c:Claim {debate: $d}) RETURN c.status", d=debate.id
    )
    assert [record[0] for record in records.records] == ["anchor"]


async def test_one_process_drives_a_debate_at_a_time(session):
    debate, store = await stored(session, fresh()), session.engine.store
    async with lease(store, debate.id):
        assert (await session.status(debate.id))[0].status == "running"
        with pytest.raises(Conflict, match="running elsewhere"):
            await session.resume(debate.id)
    assert (await session.status(debate.id))[0].status == "stopped"


async def test_a_database_from_a_newer_moot_is_refused(session):
    store = session.engine.store
    await store.write("admin/record_migration", name="999_future")
    try:
        with pytest.raises(MootError, match="newer moot"):
            await migrate(store)
    finally:
        await store.driver.execute_query("MATCH (m:Migration {name: '999_future'}) DELETE m")


async def test_a_slow_database_holds_debates_back_and_a_stuck_merge_does_not(session, monkeypatch):
    store, log, merger = session.engine.store, session.engine.log, session.engine.merger
    write, gates = store.write, {"log/append": asyncio.Event(), "analysts/merge": asyncio.Event()}

    async def gated(name, **parameters):
        await gates[name].wait()
        return await write(name, **parameters)

    async def argue(debate):
        for _ in range(5):
            await log.append(debate)
            merger.note(debate)
            made.append(debate := claimed(debate))

    monkeypatch.setattr(store, "write", gated)
    made, debates = [], [fresh() for _ in range(20)]
    arguing = asyncio.gather(*map(argue, debates))
    await asyncio.sleep(0.1)
    assert made == []
    merger.note(debates[0])
    merging = asyncio.create_task(merger.flush())
    gates["log/append"].set()
    await arguing
    assert (len(made), merging.done()) == (100, False)
    gates["analysts/merge"].set()
    await merging
