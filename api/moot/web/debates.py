"""Starting, listing, following, stopping and resuming debates."""

from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from fastapi.sse import EventSourceResponse, ServerSentEvent

from moot.queue.background import Full
from moot.requests.frame_draft import FrameDraft
from moot.requests.remote import Asked, CheckRequest, DebateRequest, FrameRequest, RulingRequest
from moot.session import Summary
from moot.session.debate_list import CURSOR, Page
from moot.session.history import open_refresh
from moot.session.outdated import causes
from moot.web.access import ADMIN, ANALYST, READER, Home, Id, Runner, Who
from moot_graph.errors import MootError
from moot_graph.keeping.deletion import Dependent
from moot_graph.state import Status
from moot_graph.verdict import Verdict
from moot_orchestrator.report.brief import Brief, Cause
from moot_orchestrator.report.transcript import Line

router = APIRouter(tags=["debates"], dependencies=READER)
Key = Annotated[str | None, Header(alias="Idempotency-Key", min_length=1, max_length=255)]


class Detail(Summary, frozen=True):
    closed: bool  # an incomplete debate that is not closed can be resumed
    stale: list[Cause]


async def _start(asked: Asked, runner: Runner, who: Who, key: Key, response: Response) -> Summary:
    if key is None:
        started = await runner.submit(lambda: asked.open(runner.session))
    else:
        name, request = f"{who.name or ''}/{key}", asked.model_dump_json(exclude_defaults=True)
        started = await runner.submit_once(name, request, lambda k: asked.open(runner.session, k))
    response.headers["Location"] = f"/v1/debates/{started.id}"
    return started


@router.post("/debates", status_code=202, dependencies=ANALYST)
async def start_debate(
    asked: DebateRequest, runner: Runner, who: Who, response: Response, key: Key = None
) -> Summary:
    """Queues a debate. A repeat with the same `Idempotency-Key` gives the same one."""
    return await _start(asked, runner, who, key, response)


@router.post("/checks", status_code=202, dependencies=ANALYST)
async def start_check(
    asked: CheckRequest, runner: Runner, who: Who, response: Response, key: Key = None
) -> Summary:
    """Queues a check, which is read under `/debates` like any other."""
    return await _start(asked, runner, who, key, response)


@router.post("/frames", dependencies=ANALYST)
async def frame_question(asked: FrameRequest, home: Home) -> FrameDraft:
    """The issues and options that a debate would hear, and what it is expected to take.

    It waits for the model, and stores nothing. Edit it, and send it as a debate's `frame`.
    """
    return await home.frame(**asked.within(home.settings))


@router.get("/debates")
async def list_debates(
    home: Home,
    q: Annotated[str, Query(max_length=1000, description="Words of the question.")] = "",
    status: Status | None = None,
    verdict: Verdict | None = None,
    protocol: str | None = None,
    collection: str | None = None,
    cursor: Annotated[str | None, Query(pattern=CURSOR)] = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
) -> Page:
    """Newest first. Pass `next` as the `cursor` for the following page."""
    return await home.page(
        text=q,
        status=status,
        verdict=verdict,
        protocol=protocol,
        collection=collection,
        cursor=cursor,
        limit=limit,
    )


@router.get("/debates/{id}")
async def get_debate(id: Id, home: Home) -> Detail:
    [found] = await home.status(id)
    last = await home.engine.log.after(found.id, found.turns - 2)
    closed = any(turn.move.type == "close" for turn in last)
    return Detail(**dict(found), closed=closed, stale=await causes(home, found.id))


@router.delete("/debates/{id}", dependencies=ADMIN)
async def delete_debate(id: Id, home: Home) -> list[Dependent]:
    """For good. Gives the debates that depended on it, which stay whole."""
    return await home.delete(id)


@router.post("/debates/{id}/stop", dependencies=ANALYST)
async def stop_debate(id: Id, home: Home) -> Summary:
    """Answers once the current step has ended."""
    return await home.stop(id)


@router.post("/debates/{id}/resume", status_code=202, dependencies=ANALYST)
async def resume_debate(id: Id, runner: Runner) -> Summary:
    return await runner.resume(id)


@router.post("/debates/{id}/ruling", dependencies=ANALYST)
async def rule_debate(id: Id, ruling: RulingRequest, home: Home, who: Who) -> Brief:
    """Decides an escalated council. The log also keeps the name of the token."""
    return await home.rule(id, **dict(ruling), token=who.name)


@router.post("/debates/{id}/refresh", status_code=202, dependencies=ANALYST)
async def refresh_debate(id: Id, runner: Runner) -> Summary:
    """Queues a new version of a stale brief."""
    return await runner.submit(lambda: open_refresh(runner.session, id))


async def _followed(id: Id, runner: Runner) -> str:
    """Refuses before the stream starts, while a status can still be sent."""
    if runner.followers >= (most := runner.session.settings.serve.streams):
        raise Full(f"{most:,} event streams are open. Try again later.")
    return (await runner.session.status(id))[0].id


@router.get("/debates/{id}/events", response_class=EventSourceResponse)
async def follow_debate(
    debate: Annotated[str, Depends(_followed)],
    runner: Runner,
    request: Request,
    after: Annotated[int, Header(alias="Last-Event-ID", ge=-1, le=2**31)] = -1,
) -> AsyncIterator[ServerSentEvent]:
    """A `turn` event for each turn, whose id is its `seq`, then `end` with the status."""
    # A stream that breaks off without `end` tells its client to come back.
    with suppress(MootError):
        async with aclosing(runner.follow(debate, after)) as batches:
            async for turns in batches:
                if await request.state.revoked():
                    return
                for turn in turns:
                    yield ServerSentEvent(event="turn", id=str(turn.seq), data=Line.of(turn))
                if request.app.state.closing():
                    return
        yield ServerSentEvent(event="end", data=(await runner.session.status(debate))[0])
