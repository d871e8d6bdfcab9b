"""Reading one debate."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Response

from moot import exports
from moot.web.access import READER, Home, Id
from moot_graph.analysts.network import Course, Network
from moot_graph.moves import Turn
from moot_orchestrator.history.whatif import WhatIf
from moot_orchestrator.report.brief import Brief
from moot_orchestrator.report.layout import laid_out
from moot_orchestrator.report.layout.blocks import Block
from moot_orchestrator.report.provenance import Provenance

router = APIRouter(prefix="/debates/{id}", tags=["briefs"], dependencies=READER)
FILES: dict[str, object] = {form.media_type: {} for form in exports.FORMATS.values()}


@router.get("/brief")
async def get_brief(id: Id, home: Home) -> Brief:
    """As it was closed, or as the debate stands."""
    return await home.brief(id)


@router.get("/layout")
async def get_layout(id: Id, home: Home) -> list[Block]:
    """The brief's paragraphs in reading order, each with the node that bears it out."""
    return laid_out(await home.brief(id))


@router.get("/graph")
async def get_graph(
    id: Id, home: Home, turn: Annotated[int | None, Query(ge=0, le=2**31)] = None
) -> Network:
    return await home.graph(id, turn)


@router.get("/nodes/{node}")
async def get_provenance(
    id: Id, node: Annotated[str, Path(max_length=200)], home: Home
) -> Provenance:
    """The claims behind a node, their challenges and rulings, and each quote in its source."""
    return await home.provenance(id, node)


@router.get("/entropy")
async def get_entropy(id: Id, home: Home) -> list[Course]:
    return await home.entropy(id)


@router.get("/whatif")
async def get_whatif(
    id: Id, home: Home, without: Annotated[list[str], Query(min_length=1, max_length=200)]
) -> WhatIf:
    """The verdict without these sources, documents or nodes. No model is called."""
    return await home.whatif(id, without)


@router.get("/transcript")
async def get_transcript(id: Id, home: Home) -> list[Turn]:
    return await home.transcript(id)


@router.get("/export", response_class=Response, responses={200: {"content": FILES}})
async def export_debate(id: Id, home: Home, format: exports.Name = "md") -> Response:
    [found], form = await home.status(id), exports.FORMATS[format]
    name = {"Content-Disposition": f'attachment; filename="{found.id}{form.suffix}"'}
    return Response(await home.export(found.id, format), 200, name, form.media_type)
