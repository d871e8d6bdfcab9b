"""The referee says what part each finding has in the event. Only a cause can show the cause."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

from moot_graph.moves import Claim, Cleared, Judgment, Several
from moot_graph.moves.deliberation import Draft, Explanation
from moot_graph.moves.findings import Amendment, Finding
from moot_graph.moves.notes import Note
from moot_graph.moves.payload import Side
from moot_graph.state import Debate
from moot_orchestrator import referee
from moot_orchestrator.hearing import depth, findings, source_trace, stages
from moot_orchestrator.hearing.findings import flat
from moot_orchestrator.hearing.thorough import room, views
from moot_orchestrator.hearing.thorough.views import Reply
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.protocols.review import case
from moot_orchestrator.protocols.review.case import CAUSE, CHAIN, MODERATOR, OTHERS
from moot_orchestrator.referee import REFEREE, YES_NO
from moot_orchestrator.steps import Answer, Choose, Decide, Refused, Write

Part = Literal["cause", "link", "against", "excludes", "none"]
PLACES: dict[Part, tuple[str, Side | None]] = {
    "cause": (CAUSE, "for"),
    "against": (CAUSE, "against"),
    "link": (CHAIN, "for"),
    "excludes": (OTHERS, "for"),
    "none": (OTHERS, None),
}
JUDGED = "judged"
OFFERED = 2  # records from which a small model drafts
CONTRADICTS = 0.8  # a small model says "False" of much that is only beside the point


class Explained(Reply):
    finding: str
    reason: str
    part: Part
    borne_out: bool


class Explanations(Reply):
    findings: list[Explained]


def screen(debate: Debate) -> Agenda:
    """At the quick depth, before there is a draft for a record to agree with."""

    def read(one: Finding, answer: Answer) -> Note:
        return Note(on=one.id, aspect="cause", answer=answer.word, confidence=answer.confidence)

    def ask(one: Finding) -> Choose:
        view = case.view(debate, "review/why", quote=one.text)
        return Choose(f"why/{one.id}", REFEREE, view, YES_NO, partial(read, one))

    if depth.name(debate) == "quick":
        yield Together([ask(one)] for one in case.found(debate))


def stated(debate: Debate) -> list[Finding]:
    """The records that most surely say why. Among equals, a follow-up goes first."""
    notes = ((one, debate.move(f"why/{one.id}", Note)) for one in reversed(case.found(debate)))
    saying = [(one, note.confidence or 1) for one, note in notes if note and note.answer == "Yes"]
    return [one for one, _ in sorted(saying, key=lambda pair: -pair[1])[:OFFERED]]


def steps(debate: Debate, draft: Draft | None) -> Agenda:
    if draft is None:
        return
    if JUDGED not in debate.turns:
        yield Decide("frame/cause", MODERATOR, case.frame(debate, draft.cause))
        if depth.name(debate) == "quick":
            yield Together([_bearing(debate, draft, one)] for one in case.found(debate))
        else:
            yield Together(_explanations(debate, draft))
        yield from _claims(debate)
    yield from source_trace.steps(debate, stages.argued(debate))


def _moves(
    finding: Finding, part: Part, reason: str = "", borne_out: bool = True
) -> Iterator[Explanation | Amendment]:
    """A wording that its quotes do not bear out gives way to theirs."""
    issue, side = PLACES[part]
    changes: dict[str, object] = {"issue": issue, "side": side}
    changes["bearing"] = "direct" if side else "background"
    if not borne_out:
        said = flat(" ".join(quote.text for quote in finding.evidence))
        changes |= {"text": said, "draft_fault": "its quotes do not bear it out"}
    yield Explanation(finding=finding.id, part=part, reason=reason)
    yield Amendment(finding=finding.model_copy(update=changes), reason=f"its part is: {part}")


def _bearing(debate: Debate, draft: Draft, one: Finding) -> Choose:
    def read(answer: Answer) -> Several:
        part: Part = "against" if answer.is_sure("False", CONTRADICTS) else "none"
        if answer.is_sure("True", referee.SURE):
            part = "cause" if one in stated(debate) else "link"
        return Several(moves=tuple(_moves(one, part)))

    view = referee.view(draft.cause, one.text)
    return Choose(f"explain/{one.id}", REFEREE, view, referee.OPTIONS, read)


def _explanations(debate: Debate, draft: Draft) -> Iterator[Agenda]:
    """The referee is not told which findings the draft rests on."""

    def read(found: Sequence[Finding], reply: Explanations) -> Several:
        given = {one.finding.strip().upper(): one for one in reply.findings}
        if missing := [one.id for one in found if one.id not in given]:
            raise Refused(f"it says nothing of {missing[0]}")
        said = ((one, given[one.id]) for one in found)
        each = (_moves(one, its.part, flat(its.reason), its.borne_out) for one, its in said)
        return Several(moves=tuple(move for moves in each for move in moves))

    # By their quotes, which no ruling changes.
    def size(one: Finding) -> int:
        return 2 * room.weight(list(map(views.quoted, one.evidence)))

    for n, run in enumerate(room.packed(case.found(debate), size, room.for_view(debate)), 1):
        shown = list(map(views.finding, run))
        view = case.view(debate, "review/explain", cause=draft.cause, findings=shown)
        tokens = room.for_reply(debate)
        yield [Write(f"explain/{n}", REFEREE, view, Explanations, tokens, partial(read, run))]


def _claims(debate: Debate) -> Iterator[Decide]:
    """Each finding that the referee has read is its specialist's claim."""
    heard = {one.finding for one in debate.moves(Explanation)}
    made = {f"C{n}": one for n, one in enumerate(case.found(debate), 1) if one.id in heard}

    def claim(key: str, one: Finding) -> Claim:
        given = {"round": case.round_of(case.call_of(one)), "examiner": MODERATOR}
        return findings.claim_on(debate, key, [one]).model_copy(update=given)

    for name in debate.open.setup.specialists:
        if own := [claim(k, f) for k, f in made.items() if case.specialist_of(debate, f) == name]:
            yield Decide(f"argue/{name}", case.role(name), Several(moves=tuple(own)))
    rulings = (
        move
        for key, one in made.items()
        for move in (
            Judgment(claim=key, aspect="support", answer="yes"),
            Judgment(claim=key, aspect="bearing", answer=one.side or "beside"),
            Judgment(claim=key, aspect="kind", answer=one.kind),
            Cleared(claim=key, check="source"),
        )
    )
    yield Decide(JUDGED, REFEREE, Several(moves=tuple(rulings)))
