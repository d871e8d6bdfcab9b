"""Each persona's scores for a round, and when a panel stops. No model is asked."""

from moot_graph.legacy.verdict import KIND_WEIGHT
from moot_graph.moves.deliberation import Rebuttal
from moot_graph.standing import standings
from moot_graph.state import Debate, Docket
from moot_knowledge.proof import wording
from moot_orchestrator.hearing import end_conditions
from moot_orchestrator.protocols.panel.seats import Seat, seats

WEIGHTS = {
    "evidence": 2,
    "novelty": 1.5,
    "concession": 2,
    "coherence": 1,
    "rebuttal_precision": 1,
    "calibration": 0.5,
}
STILL, CALM_ROUNDS = 0.1, 2
ENOUGH_ANCHORS, ENOUGH_SOURCES = 8, 4


def rounds_heard(debate: Debate) -> int:
    """Those in which every persona has reflected."""
    n, every = 0, seats(debate)
    while every and all(seat.key(n + 1, "reflect") in debate.turns for seat in every):
        n += 1
    return n


def anchors(debate: Debate, round_: int) -> list[Docket]:
    claims = standings(debate)
    return [
        d for d in debate.dockets if d.claim.round <= round_ and claims[d.id].status == "anchor"
    ]


def agreed(debate: Debate, round_: int) -> bool:
    held = [seat.confidence(round_) for seat in seats(debate)]
    return all(c is not None and c > 0.5 for c in held) or all(
        c is not None and c < 0.5 for c in held
    )


def ended_by(debate: Debate, round_: int) -> str | None:
    """What stops it after this round."""
    standing, window = anchors(debate, round_), range(round_ - CALM_ROUNDS + 1, round_ + 1)
    if all(_still(seat, n) for seat in seats(debate) for n in window):
        return "agreement" if agreed(debate, round_) else "a stalemate"
    if round_ >= CALM_ROUNDS and not any(
        d.claim.round in window and _novelty(debate, d) for d in standing
    ):
        return f"nothing new for {CALM_ROUNDS} rounds"
    sources = {docket.quote.source for docket in standing}
    if len(standing) >= ENOUGH_ANCHORS and len(sources) >= ENOUGH_SOURCES:
        return "enough for a synthesis"
    if round_ >= debate.open.rules.rounds:
        return "the round limit"
    begun = any(key.startswith(f"round{round_ + 1}/") for key in debate.turns)
    return (
        end_conditions.COST if not begun and end_conditions.out_of_money(debate, round_) else None
    )


def scores(seat: Seat, round_: int) -> dict[str, float]:
    """Each from 0 to 1. What a persona had no turn for is left out of its total."""
    debate, parts = seat.debate, dict[str, float]()
    now = [docket for docket in debate.dockets if docket.claim.round == round_]
    standing = anchors(debate, round_)
    if not seat.only_asks:
        own = next((docket for docket in now if docket.author == seat.role), None)
        parts["evidence"] = (
            _worth(own) / max(KIND_WEIGHT.values()) if own and own in standing else 0
        )
        parts["novelty"] = _novelty(debate, own) if own else 0
        parts["coherence"] = float(bool(own and own.side == seat.side(round_)))
    faced = [docket for docket in now if docket.examiner == seat.role]
    if answers := [m for d in faced if (m := debate.move(f"{d.id}/rebuttal", Rebuttal))]:
        parts["concession"] = sum(answer.own_words for answer in answers) / len(answers)
    if raised := [x for d in faced for x in d.disputes if x.challenge.check != "timeliness"]:
        told = sum(bool(x.ruling and (x.ruling.upheld or x.ruling.caveat)) for x in raised)
        parts["rebuttal_precision"] = told / len(raised)
    if standing and (confidence := seat.confidence(round_)) is not None:
        share = sum(_worth(d) for d in standing if d.side == "for") / sum(map(_worth, standing))
        parts["calibration"] = 1 - abs(confidence - share)
    weight = sum(WEIGHTS[name] for name in parts)
    total = sum(WEIGHTS[name] * part for name, part in parts.items()) / weight if weight else 0
    return {name: round(value, 2) for name, value in (parts | {"total": total}).items()}


def _still(seat: Seat, round_: int) -> bool:
    before, after = seat.confidence(round_ - 1), seat.confidence(round_)
    return before is not None and after is not None and round(abs(after - before), 6) < STILL


def _worth(docket: Docket) -> int:
    return KIND_WEIGHT[docket.kind or ""]


def _novelty(debate: Debate, docket: Docket) -> float:
    earlier = [d.quote for d in debate.dockets if d.claim.round < docket.claim.round]
    if any(q.text == docket.quote.text or wording.repeats(q, docket.quote) for q in earlier):
        return 0
    return 0.5 if docket.quote.source in {quote.source for quote in earlier} else 1
