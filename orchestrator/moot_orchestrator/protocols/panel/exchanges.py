"""What personas do with each other's claims: question, rebut with a concession, and reflect."""

from collections.abc import Iterator
from typing import Any

from moot_graph.moves.deliberation import FollowUp, Rebuttal, Reflection
from moot_graph.standing import standings
from moot_graph.state import Debate, Docket
from moot_orchestrator.hearing import examination, phrases
from moot_orchestrator.llm.replies import schema
from moot_orchestrator.protocols.panel.seats import Seat
from moot_orchestrator.steps import Step, Write

POINTS = 8
CONCEDED = "its source does say that"
DEFAULT_QUESTION = "What evidence shows that?"


def ask(seat: Seat, round_: int) -> Write:
    debate, points = seat.debate, _standing(seat.debate, round_ - 1)

    def read(reply: Any) -> FollowUp:
        question = phrases.usable(reply.question, _known(seat, points)) or DEFAULT_QUESTION
        return FollowUp(question=question, to=seat.opponent(round_).name)

    asked = " ".join(move.question for move in debate.moves(FollowUp)[: round_ - 1])
    view = seat.view("panel/question", points=_points(points), asked=asked)
    return Write(seat.key(round_, "ask"), seat.role, view, schema(question=str), 80, read)


def rebut(seat: Seat, docket: Docket) -> Iterator[Step]:
    yield from examination.steps(seat.debate, docket)
    known = _known(seat, [docket])

    def read(reply: Any) -> Rebuttal:
        granted, doubt = (phrases.usable(text, known) for text in (reply.concede, reply.but))
        return Rebuttal(
            claim=docket.id,
            concession=phrases.clause(granted, known) if granted else CONCEDED,
            doubt=doubt and phrases.clause(doubt, known),
            own_words=bool(granted),
        )

    if docket.side:
        view = seat.view("panel/rebut", claim=docket.claim.statement)
        yield Write(
            f"{docket.id}/rebuttal", seat.role, view, schema(concede=str, but=str), 140, read
        )


def reflect(seat: Seat, round_: int) -> Write:
    points = _standing(seat.debate, round_)
    known = _known(seat, points)

    def read(reply: Any) -> Reflection:
        held = reply.sure if reply.answer == "Yes" else 100 - reply.sure
        change = phrases.usable(reply.would_change_my_mind, known)
        change = change and phrases.clause(change, known)
        return Reflection(round=round_, confidence=held / 100, would_change=change)

    sure = list(range(50, 101, 5))
    shape = schema(answer=["Yes", "No"], sure=sure, would_change_my_mind=str)
    view = seat.view("panel/reflect", points=_points(points))
    return Write(seat.key(round_, "reflect"), seat.role, view, shape, 120, read)


def _standing(debate: Debate, round_: int) -> list[Docket]:
    claims = standings(debate)
    heard = (docket for docket in debate.dockets if docket.claim.round <= round_)
    return [docket for docket in heard if claims[docket.id].status == "anchor"][-POINTS:]


def _points(dockets: list[Docket]) -> list[dict[str, object]]:
    return [
        {"side": str(d.side).capitalize(), "kind": d.kind, "claim": d.claim.statement}
        for d in dockets
    ]


def _known(seat: Seat, dockets: list[Docket]) -> str:
    said = (text for docket in dockets for text in (docket.claim.statement, docket.quote.text))
    return " ".join([seat.debate.open.question, seat.persona.outlook, *said])
