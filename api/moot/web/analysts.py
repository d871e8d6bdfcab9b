"""Searching anchors, and Cypher."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field, JsonValue

from moot.requests.validation import MAX_QUESTION_CHARACTERS, MAX_TOP
from moot.session.history import Anchor
from moot.web.access import ANALYST, READER, Home
from moot_graph.analysts import readonly
from moot_graph.analysts.readonly import MAX_QUERY_CHARACTERS, Saved
from moot_graph.errors import NotFound
from moot_graph.moves.setup import Persona
from moot_graph.quote import Value
from moot_knowledge.collections.catalogue import listed
from moot_orchestrator.protocols.panel import personas

router = APIRouter(tags=["analysts"], dependencies=READER)


class Parameters(Value, frozen=True):
    parameters: dict[str, JsonValue] = Field(default_factory=dict)


class Cypher(Parameters, frozen=True):
    cypher: str = Field(min_length=1, max_length=MAX_QUERY_CHARACTERS)


class Rows(BaseModel):
    rows: list[dict[str, Any]]


@router.get("/anchors")
async def search_anchors(
    home: Home,
    q: Annotated[str, Query(min_length=1, max_length=MAX_QUESTION_CHARACTERS)],
    collection: Annotated[str | None, Query(min_length=1)] = None,
    top: Annotated[int, Query(ge=1, le=MAX_TOP)] = 10,
) -> list[Anchor]:
    """The standing anchors of earlier debates that are nearest in meaning."""
    if collection:
        await listed(home.engine.store, collection)  # a name, never a path
    return await home.anchors(q, collection=collection, top=top)


@router.get("/personas")
async def list_personas(home: Home) -> list[Persona]:
    """The built-in ones, and those in the server's folder."""
    return [personas.read(file) for file in personas.files(home.settings.persona_folder).values()]


@router.post("/query", dependencies=ANALYST)
async def run_query(asked: Cypher, home: Home) -> Rows:
    """Read-only Cypher."""
    return Rows(rows=await home.query(asked.cypher, asked.parameters))


@router.get("/queries")
async def list_saved_queries() -> list[Saved]:
    return list(readonly.saved().values())


@router.post("/queries/{name}")
async def run_saved_query(name: str, home: Home, asked: Parameters | None = None) -> Rows:
    if (saved := readonly.saved().get(name)) is None:
        raise NotFound("There is no saved query of that name. /v1/queries lists them.")
    return Rows(rows=await home.query(saved.cypher, asked.parameters if asked else None))
