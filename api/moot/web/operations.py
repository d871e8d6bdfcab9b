"""Health, metrics and tokens."""

import asyncio
from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from pydantic import BaseModel, Field

from moot.web.access import ADMIN, READER, Caller, Home, Runner, Who
from moot_graph.errors import Lost
from moot_graph.quote import Value
from moot_graph.storage import access_tokens
from moot_graph.storage.access_tokens import NewToken, Role, Token

router = APIRouter(tags=["operations"])
READY_SECONDS = 3


class Well(BaseModel):
    status: Literal["ok"] = "ok"


class TokenRequest(Value, frozen=True):
    name: str = Field(pattern=access_tokens.NAME)
    role: Role


@router.get("/health")
async def health() -> Well:
    """The process answers."""
    return Well()


@router.get("/ready")
async def ready(home: Home) -> Well:
    """Neo4j answers too. Briefs can be read without a model, so none is asked."""
    try:
        await asyncio.wait_for(home.engine.store.read("admin/ping"), READY_SECONDS)
    except (TimeoutError, Lost) as error:
        raise Lost("Neo4j does not answer.") from error
    return Well()


@router.get("/metrics", response_class=PlainTextResponse, dependencies=READER)
async def metrics(request: Request, runner: Runner) -> Response:
    text = request.state.metrics.text(runner, await runner.session.queue.length())
    return Response(text, media_type=CONTENT_TYPE_PLAIN_0_0_4)


@router.get("/me", dependencies=READER)
async def whoami(who: Who) -> Caller:
    return who


@router.get("/tokens", dependencies=ADMIN)
async def list_tokens(home: Home) -> list[Token]:
    return await home.tokens()


@router.post("/tokens", status_code=201, dependencies=ADMIN)
async def create_token(asked: TokenRequest, home: Home) -> NewToken:
    """The token itself is in this answer alone."""
    return await home.create_token(asked.name, asked.role)


@router.delete("/tokens/{name}", status_code=204, dependencies=ADMIN)
async def revoke_token(name: str, home: Home) -> None:
    await home.revoke_token(name)
