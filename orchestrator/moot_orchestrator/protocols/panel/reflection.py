"""A persona weighs each claim, concedes what it must, and says where it stands."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any, Literal

from pydantic import Field

from moot_graph.moves import Several
from moot_graph.moves.deliberation import Appraisal, Rebuttal, Reflection
from moot_graph.state import Docket
from moot_graph.weighing import frame_of, weigh
from moot_orchestrator.hearing import depth, findings, stages
from moot_orchestrator.hearing.thorough import room, views
from moot_orchestrator.hearing.thorough.views import Reply
from moot_orchestrator.llm.replies import schema
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.protocols.panel import points
from moot_orchestrator.protocols.panel.seats import Seat, seats
from moot_orchestrator.steps import Answer, Choose, Decide, Refused, Write

WEIGHTS = {"Much": 1, "Some": 0.6, "Little": 0.2}
DOUBT = 0.5  # of a claim's mean weight, so that one claim never makes a persona sure
SHOWN = 6  # claims that a small model sees at once
CONCEDED = "its source does say that"


class Weight(Reply):
    claim: str
    counts: Literal["Much", "Some", "Little"]


class Conceded(Reply):
    claim: str
    concede: str
    but: str


class Reflected(Reply):
    weights: list[Weight]
    rebuttals: list[Conceded]
    rests_on: list[str]
    view: str
    confidence: int = Field(ge=0, le=100)
    would_change_my_mind: str


def steps(seat: Seat, round_: int) -> Agenda:
    debate, key = seat.debate, seat.key(round_, "reflect")
    if key in debate.turns:
        return
    if not (held := points.standing(debate, round_)):
        yield Decide(key, seat.role, Reflection(round=round_, confidence=0.5, would_change=None))
    elif depth.name(debate) == "thorough":
        yield _reflect(seat, round_, held)
    else:
        new = [docket for docket in held if docket.claim.round == round_]
        yield Together([_appraise(seat, round_, docket)] for docket in new)
        yield Together([_rebut(seat, round_, docket)] for docket in _faced(seat, round_, held))
        yield _add_up(seat, round_, held, bool(new))


def _faced(seat: Seat, round_: int, held: Sequence[Docket]) -> list[Docket]:
    """The first claim that stands of each persona whom it has questioned in this round."""
    standing, first = {docket.id: docket for docket in held}, dict[str, Docket]()
    for other in seats(seat.debate):
        for claim in stages.argued(seat.debate, other.key(round_, "argue/")):
            if claim.examiner == seat.role and claim.id in standing:
                first.setdefault(other.role, standing[claim.id])
    return list(first.values())


def _rebuttal(seat: Seat, docket: Docket, reply: Any, held: Sequence[Docket]) -> Rebuttal:
    def said(text: str, among: Sequence[Docket]) -> str | None:
        words = findings.usable(seat.debate, text, points.behind(seat.debate, among))
        return words and words.rstrip(".。")

    granted, doubt = (
        (said(reply.concede, [docket]), said(reply.but, held)) if reply else (None,) * 2
    )
    concession = granted or CONCEDED
    return Rebuttal(claim=docket.id, concession=concession, doubt=doubt, own_words=bool(granted))


def _reflect(seat: Seat, round_: int, held: Sequence[Docket]) -> Write:
    debate, option = seat.debate, points.leading(seat.debate)
    faced, weights = _faced(seat, round_, held), weigh(debate).weight_of_claims
    wanted = sorted(held, key=lambda one: (one not in faced, -weights.get(one.id, 0)))
    limit = room.for_record(debate)
    [fitting, *_] = room.packed(wanted, lambda one: room.weight(points.shown(debate, one)), limit)
    shown = {docket.id: docket for docket in held if docket in fitting}

    def appraisals(reply: Reflected) -> Iterator[Appraisal]:
        given = {views.among([w.claim], shown, "claim")[0]: w.counts for w in reply.weights}
        if missing := [key for key in shown if key not in given]:
            raise Refused(f"it gives {missing[0]} no weight")
        return (Appraisal(claim=key, weight=WEIGHTS[word]) for key, word in given.items())

    def read(reply: Reflected) -> Several:
        answers = {one.claim.strip().upper(): one for one in reply.rebuttals}
        grounds = views.among(reply.rests_on, shown, "claim")
        cited, every = (
            points.behind(debate, (shown[k] for k in grounds)),
            points.behind(debate, held),
        )
        stand = Reflection(
            round=round_,
            confidence=reply.confidence / 100,
            would_change=findings.usable(debate, reply.would_change_my_mind, every),
            reason=findings.usable(debate, reply.view, cited),
            option=option and option.id,
            claims=tuple(grounds),
        )
        rebuttals = (_rebuttal(seat, one, answers.get(one.id), held) for one in faced)
        return Several(moves=(*appraisals(reply), *rebuttals, stand))

    earlier = ((one, one.reflection(round_ - 1)) for one in seats(debate))
    view = seat.view(
        "panel/reflect",
        genre=frame_of(debate).genre,
        option=option and option.text,
        points=[points.shown(debate, docket) for docket in shown.values()],
        unshown=len(held) - len(shown),
        faced=[docket.id for docket in faced],
        earlier=[
            {"who": "You" if one.place == seat.place else f"The {one.name}", "view": said.reason}
            for one, said in earlier
            if said and said.reason
        ],
    )
    key = seat.key(round_, "reflect")
    return Write(key, seat.role, view, Reflected, room.for_reply(debate), read)


def _appraise(seat: Seat, round_: int, docket: Docket) -> Choose:
    def read(answer: Answer) -> Appraisal:
        weight = sum(WEIGHTS[word] * chance for word, chance in answer.chances.items())
        return Appraisal(claim=docket.id, weight=round(min(1, weight), 3))

    view = seat.view("panel/appraise", claim=docket.claim.statement)
    return Choose(seat.key(round_, f"weigh/{docket.id}"), seat.role, view, list(WEIGHTS), read)


def _rebut(seat: Seat, round_: int, docket: Docket) -> Write:
    def read(reply: Any) -> Rebuttal:
        return _rebuttal(seat, docket, reply, [docket])

    view = seat.view("panel/rebut", claim=docket.claim.statement)
    key = seat.key(round_, f"rebut/{docket.id}")
    return Write(key, seat.role, view, schema(concede=str, but=str), 140, read)


def _add_up(seat: Seat, round_: int, held: Sequence[Docket], anew: bool) -> Write | Decide:
    """Asked for a confidence, a small model gives every persona the same. So code adds it up."""
    debate, own, key = seat.debate, seat.appraisals(), seat.key(round_, "reflect")
    option, weights = points.leading(debate), weigh(debate).weight_of_claims
    counted = {one.id: own.get(one.id, 0) * weights.get(one.id, 0) for one in held}
    doubt = DOUBT * fmean(weights.get(one.id, 0) for one in held)
    about = option.id if option else None
    confidence = round(points.share(debate, counted, about, doubt), 2)
    best = sorted(held, key=lambda one: -counted[one.id])[:SHOWN]

    def stand(change: str | None) -> Reflection:
        given = {"round": round_, "confidence": confidence, "option": about}
        return Reflection(**given, would_change=change, claims=(best[0].id,))

    def read(reply: Any) -> Reflection:
        cited = points.behind(debate, best)
        return stand(findings.usable(debate, reply.would_change_my_mind, cited))

    if not anew and (before := seat.reflection(round_ - 1)):
        return Decide(key, seat.role, stand(before.would_change))
    view = seat.view("panel/change", points=[points.shown(debate, docket) for docket in best])
    return Write(key, seat.role, view, schema(would_change_my_mind=str), 80, read)
