"""When a panel stops. No model is asked."""

from moot_graph.state import Debate
from moot_orchestrator.hearing import end_conditions
from moot_orchestrator.protocols.panel import points
from moot_orchestrator.protocols.panel.seats import Seat, seats

STILL, CALM_ROUNDS = 0.1, 2
ENOUGH_ANCHORS, ENOUGH_SOURCES = 8, 4


def rounds_heard(debate: Debate) -> int:
    """Those in which every persona has reflected."""
    n, every = 0, seats(debate)
    while every and all(seat.key(n + 1, "reflect") in debate.turns for seat in every):
        n += 1
    return n


def agreed(debate: Debate, round_: int) -> bool:
    held = [seat.confidence(round_) for seat in seats(debate)]
    return all(c is not None and c > 0.5 for c in held) or all(
        c is not None and c < 0.5 for c in held
    )


def ended_by(debate: Debate, round_: int) -> str | None:
    """What stops it after this round. Only a limit does so while a finding is unheard."""
    if any(key.startswith(f"round{round_ + 1}/") for key in debate.turns):
        return None
    if not points.unclaimed(debate, round_ + 1) and (settled := _settled(debate, round_)):
        return settled
    if round_ >= debate.open.rules.rounds:
        return "the round limit"
    return end_conditions.COST if end_conditions.out_of_money(debate, round_) else None


def _settled(debate: Debate, round_: int) -> str | None:
    if not debate.claims:
        return "a lack of evidence"
    held, window = points.standing(debate, round_), range(round_ - CALM_ROUNDS + 1, round_ + 1)
    if all(_still(seat, n) for seat in seats(debate) for n in window):
        return "agreement" if agreed(debate, round_) else "a stalemate"
    if round_ >= CALM_ROUNDS and not any(docket.claim.round in window for docket in held):
        return f"nothing new for {CALM_ROUNDS} rounds"
    sources = {one.source for one in points.behind(debate, held)}
    enough = len(held) >= ENOUGH_ANCHORS and len(sources) >= ENOUGH_SOURCES
    return "a full hearing of the evidence" if enough else None


def _still(seat: Seat, round_: int) -> bool:
    before, after = seat.reflection(round_ - 1), seat.reflection(round_)
    if not (before and after) or before.option != after.option:
        return False
    return round(abs(after.confidence - before.confidence), 6) < STILL
