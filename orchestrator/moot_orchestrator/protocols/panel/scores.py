"""Each persona's scores for a round. No model is asked."""

from statistics import fmean

from moot_graph.moves.deliberation import Rebuttal
from moot_graph.state import Debate, Docket
from moot_graph.weighing import weigh
from moot_orchestrator.protocols.panel import points
from moot_orchestrator.protocols.panel.seats import Seat

WEIGHTS = {
    "evidence": 2,
    "novelty": 1.5,
    "concession": 2,
    "coherence": 1,
    "rebuttal_precision": 1,
    "calibration": 0.5,
}
FIRM = ("result", "provision")


def scores(seat: Seat, round_: int) -> dict[str, float]:
    """Each from 0 to 1. What a persona had no turn for is left out of its total."""
    debate, parts = seat.debate, dict[str, float]()
    now = [docket for docket in debate.dockets if docket.claim.round == round_]
    held = {docket.id for docket in points.standing(debate, round_)}
    if own := [docket for docket in now if docket.author == seat.role]:
        parts["evidence"] = fmean((d.id in held) * (1 if d.kind in FIRM else 0.5) for d in own)
        parts["novelty"] = fmean(_novelty(debate, docket) for docket in own)
        parts["coherence"] = fmean(docket.side == seat.side(round_) for docket in own)
    faced = {docket.id: docket for docket in now if docket.examiner == seat.role}
    if answers := [one for one in debate.moves(Rebuttal, seat.role) if one.claim in faced]:
        parts["concession"] = fmean(answer.own_words for answer in answers)
    if raised := [x for d in faced.values() for x in d.disputes if x.role == seat.role]:
        told = (bool(x.ruling and (x.ruling.upheld or x.ruling.caveat)) for x in raised)
        parts["rebuttal_precision"] = fmean(told)
    if held and (said := seat.reflection(round_)):
        weights = {key: w for key, w in weigh(debate).weight_of_claims.items() if key in held}
        parts["calibration"] = 1 - abs(said.confidence - points.share(debate, weights, said.option))
    weight = sum(WEIGHTS[name] for name in parts)
    total = sum(WEIGHTS[name] * part for name, part in parts.items()) / weight if weight else 0
    return {name: round(value, 2) for name, value in (parts | {"total": total}).items()}


def _novelty(debate: Debate, docket: Docket) -> float:
    earlier = (one for one in debate.dockets if one.claim.round < docket.claim.round)
    heard = {one.source for one in points.behind(debate, earlier)}
    return 0.5 if {one.source for one in points.behind(debate, [docket])} <= heard else 1
