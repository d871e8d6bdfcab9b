"""Objections, reviews and the classroom."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Query, Response, UploadFile
from pydantic import Field

from moot.feedback import sample, sheet
from moot.feedback.dashboard import Dashboard
from moot.requests.remote import Text
from moot.requests.validation import MAX_QUESTION_CHARACTERS
from moot.session import Summary
from moot.session.objections import open_challenge
from moot.web.access import ANALYST, READER, Home, Id, Runner, Who
from moot_graph.errors import BadInput
from moot_graph.quote import Value
from moot_graph.storage.feedback import Answer, Item, Label, Seat
from moot_knowledge.readers.file_text import MAX_FILE_BYTES
from moot_orchestrator.feedback.classroom import Exercise

router = APIRouter(tags=["feedback"], dependencies=READER)
Words = Annotated[str, Form(min_length=1, max_length=MAX_QUESTION_CHARACTERS)]
Name = Annotated[str | None, Form(max_length=MAX_QUESTION_CHARACTERS)]


class Drawn(Value, frozen=True):
    size: int = Field(sample.SIZE, ge=1, le=sample.MAX_SIZE)
    seed: int = 0
    days: float = Field(sample.DAYS, gt=0, le=100_000)


class LabelRequest(Value, frozen=True):
    item: Text
    marks: list[Text] = Field(min_length=1, max_length=3)
    reviewer: Text
    model_labelled: bool = False


class AnswerRequest(Value, frozen=True):
    claims: list[Text] = Field(min_length=1, max_length=200)
    text: Text
    seat: Seat = "synthesizer"


@router.post("/debates/{id}/objections", status_code=202, dependencies=ANALYST)
async def challenge_debate(
    id: Id,
    node: Words,
    text: Words,
    runner: Runner,
    who: Who,
    by: Name = None,
    document: UploadFile | None = None,
) -> Summary:
    """Queues a new version, in which the Skeptic tests the objection."""
    attached = (document.filename, document.file) if document and document.filename else None
    reopen = partial(open_challenge, runner.session)
    return await runner.submit(lambda: reopen(id, node, text, attached=attached, by=by or who.name))


@router.get("/debates/{id}/exercise")
async def get_exercise(id: Id, home: Home, seat: Seat = "synthesizer") -> Exercise:
    """The claims, without statuses, rulings or the conclusion."""
    return await home.exercise(id, seat)


@router.post("/debates/{id}/answers")
async def answer_exercise(id: Id, given: AnswerRequest, home: Home) -> Answer:
    """What the answer leaves out. It changes no debate, so a reader may send one."""
    return await home.answer(id, **dict(given))


@router.get("/review/sample")
async def get_sample(drawn: Annotated[Drawn, Query()], home: Home) -> list[Item]:
    return await home.sample(**dict(drawn))


@router.get(
    "/review/sheet", response_class=Response, responses={200: {"content": {"text/csv": {}}}}
)
async def get_sheet(drawn: Annotated[Drawn, Query()], home: Home) -> Response:
    name = {"Content-Disposition": 'attachment; filename="review.csv"'}
    return Response(sheet.write(await home.sample(**dict(drawn))), 200, name, "text/csv")


@router.post("/review/sheet", dependencies=ANALYST)
async def import_sheet(
    file: UploadFile,
    home: Home,
    reviewer: Name = None,
    model_labelled: Annotated[bool, Form()] = False,
) -> list[Label]:
    """Every label in it, or else none."""
    if (file.size or 0) > MAX_FILE_BYTES:
        raise BadInput(f"The file is over {MAX_FILE_BYTES // 10**6} MB. Split it.")
    return await home.import_labels(
        await file.read(), reviewer=reviewer, model_labelled=model_labelled
    )


@router.post("/review/labels", dependencies=ANALYST)
async def add_label(given: LabelRequest, home: Home) -> Label:
    return await home.label(**dict(given))


@router.get("/review/dashboard")
async def get_dashboard(home: Home) -> Dashboard:
    return await home.dashboard()


@router.post("/review/heads", dependencies=ANALYST)
async def train_heads(home: Home) -> Dashboard:
    return await home.train_heads()
