"""A persona makes claims from the findings that it was dealt. None is left out."""

from collections.abc import Sequence
from typing import Any

from moot_graph.moves import Claim, Pass, Several
from moot_graph.moves.deliberation import Advice
from moot_graph.moves.findings import Finding
from moot_graph.weighing import frame_of
from moot_graph.weighing.evidence import takes_part
from moot_orchestrator.hearing import depth, findings
from moot_orchestrator.hearing.thorough import room, views
from moot_orchestrator.llm.replies import schema
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.protocols.panel import research
from moot_orchestrator.protocols.panel.seats import Seat, persona_view
from moot_orchestrator.steps import Decide, Write

ADVISED = {"quick": 4, "thorough": 30}  # findings that a colleague sees


def steps(seat: Seat, round_: int) -> Agenda:
    debate = seat.debate
    yield research.dealing(seat, round_)
    if not (hand := research.hand(seat, round_)):
        yield Decide(seat.key(round_, "argue"), seat.role, Pass(round=round_))
        return
    if debate.open.setup.colleagues and len(hand) > 1:
        yield _consult(seat, round_, hand[: ADVISED[depth.name(debate)]])
    if advice := debate.move(seat.key(round_, "colleague"), Advice):
        hand.sort(key=lambda one: one.evidence[0].id != advice.quote)
    if depth.name(debate) == "quick":
        yield Together([_tag(seat, round_, n, one)] for n, one in enumerate(hand, 1))
    else:
        runs = room.packed(hand, lambda one: room.weight(views.finding(one)), room.for_view(debate))
        yield Together([_argue(seat, round_, n, run, advice)] for n, run in enumerate(runs, 1))


def _consult(seat: Seat, round_: int, hand: Sequence[Finding]) -> Write:
    debate, colleagues = seat.debate, seat.debate.open.setup.colleagues
    colleague = colleagues[(seat.place + round_ - 1) % len(colleagues)]

    def read(reply: Any) -> Advice:
        best = hand[reply.id - 1]
        note = findings.usable(debate, reply.why, [best])
        return Advice(to=seat.role, quote=best.evidence[0].id, note=note)

    shown = [one.text for one in hand]
    view = persona_view(debate, colleague, "panel/advise", findings=shown, side=seat.side(round_))
    shape = schema(id=list(range(1, len(hand) + 1)), why=str)
    key, role = seat.key(round_, "colleague"), f"colleague:{colleague.name}"
    return Write(key, role, view, shape, 100, read)


def _claim(
    seat: Seat, round_: int, own: Sequence[Finding], tag: str | None, statement: str | None = None
) -> Claim:
    """Numbered by its earliest finding, as all argue at once."""
    sided = [one.id for one in seat.debate.found if takes_part(one)]
    key = f"C{1 + min(sided.index(one.id) for one in own)}"
    given = {"round": round_, "examiner": seat.opponent(round_).role, "tag": tag}
    return findings.claim_on(seat.debate, key, own, statement).model_copy(update=given)


def _tag(seat: Seat, round_: int, n: int, finding: Finding) -> Write:
    """A small model's claim is in its source's own words."""
    tags = list(seat.debate.open.setup.taxonomy)

    def read(reply: Any) -> Claim:
        return _claim(seat, round_, [finding], reply.tag)

    view = seat.view("panel/tag", quote=finding.text, tags=tags)
    return Write(seat.key(round_, f"argue/{n}"), seat.role, view, schema(tag=tags), 40, read)


def _argue(
    seat: Seat, round_: int, n: int, hand: Sequence[Finding], advice: Advice | None
) -> Write:
    debate, tags = seat.debate, list(seat.debate.open.setup.taxonomy)
    frame, shown = frame_of(debate), {one.id: one for one in hand}

    def read(reply: Any) -> Several:
        left, claims = dict(shown), []
        for made in reply.claims:
            cited = [left[k] for k in views.among(made.findings, shown, "finding") if k in left]
            # A claim has one side, and so one option.
            if own := [left.pop(one.id) for one in cited if one.option == cited[0].option]:
                claims.append(_claim(seat, round_, own, made.tag, made.claim))
        return Several(moves=(*claims, *(_claim(seat, round_, [f], None) for f in left.values())))

    view = seat.view(
        "panel/argue",
        side=seat.side(round_),
        issues=frame.issues,
        options=frame.options,
        findings=list(map(views.finding, hand)),
        question=research.asked(seat, round_),
        advice=advice.note if advice and n == 1 else None,
        tags=tags,
    )
    listing: Any = list
    shape = schema(claims=listing[schema(findings=list[str], claim=str, tag=tags)])
    key = seat.key(round_, f"argue/{n}")
    return Write(key, seat.role, view, shape, room.for_reply(debate), read)
