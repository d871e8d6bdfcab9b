"""One issue's answer, and how certain it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from moot_graph.moves.frame import Issue
from moot_graph.moves.payload import Side
from moot_graph.state import natural, opposite
from moot_graph.weighing import certainty
from moot_graph.weighing.certainty import LADDER, STEPS_DOWN, Certainty
from moot_graph.weighing.evidence import Weighed

Direction = Literal["for", "against", "mixed", "no effect", "not studied"]

# Shares of an issue's weight. With the first, the weaker side splits it, and with the second it
# costs a step of certainty.
SPLITS, UNSETTLES = 0.35, 0.2
# A flaw costs a step when the sources that have it carry over this share of their side's weight.
PERVASIVE = 2 / 3


@dataclass(frozen=True)
class Answer:
    issue: Issue
    direction: Direction
    side: Side | None = None  # the heavier, which is the one that "no effect" favours
    certainty: Certainty | None = None
    basis: str | None = None  # the design, or else the kind, of its strongest source
    start: Certainty | None = None
    steps_down: tuple[str, ...] = ()
    sources: int = 0  # the independent ones on that side
    opposed: int = 0  # and on the other
    balance: float = 0  # from -1, where all the weight is against, to 1
    findings: tuple[str, ...] = ()  # of both sides, the heaviest first
    claims: tuple[str, ...] = ()


def answer(issue: Issue, findings: Sequence[Weighed]) -> Answer:
    """`findings` are those that stand on this issue."""
    ordered = sorted(findings, key=lambda one: (-one.weight, natural(one.finding.id)))
    if not ordered:
        return Answer(issue, "not studied")
    voices = _voices(ordered)
    weight = {side: sum(one.weight for one in own) for side, own in voices.items()}
    side: Side = "for" if weight["for"] > weight["against"] else "against"
    lesser = weight[opposite(side)] / sum(weight.values())
    leading = voices[side]
    nothing = sum(one.weight for one in leading if one.finding.no_effect) > weight[side] / 2
    best = max(leading, key=lambda one: one.level)
    steps = tuple(_steps_down(leading, best, lesser))
    return Answer(
        issue=issue,
        direction="mixed" if lesser >= SPLITS else "no effect" if nothing else side,
        side=side if weight["for"] != weight["against"] else None,
        certainty=LADDER[max(0, best.level - len(steps))],
        basis=_basis(best),
        start=LADDER[best.level],
        steps_down=steps,
        sources=len({one.finding.source for one in ordered if one.side == side}),
        opposed=len({one.finding.source for one in ordered if one.side != side}),
        balance=(weight["for"] - weight["against"]) / sum(weight.values()),
        findings=tuple(one.finding.id for one in ordered),
        claims=tuple(dict.fromkeys(one.claim for one in ordered if one.claim)),
    )


def _voices(ordered: Sequence[Weighed]) -> dict[Side, list[Weighed]]:
    """Each source's heaviest finding for each side, however often it is reported."""
    heard: dict[Side, dict[str, Weighed]] = {"for": {}, "against": {}}
    for one in ordered:
        if one.side:
            heard[one.side].setdefault(one.finding.source, one)
    return {side: list(own.values()) for side, own in heard.items()}


def _basis(best: Weighed) -> str:
    finding = best.finding
    return finding.design if finding.kind == "result" and finding.design else finding.kind


def _steps_down(leading: Sequence[Weighed], best: Weighed, lesser: float) -> Iterator[str]:
    if lesser >= UNSETTLES:
        yield certainty.INCONSISTENT
    # By their starting weights, or a flaw would hide itself by lightening those that have it.
    whole = sum(certainty.WEIGHTS[one.level] for one in leading)
    flaws = [
        flaw
        for flaw in STEPS_DOWN
        if sum(certainty.WEIGHTS[one.level] for one in leading if flaw in one.flaws)
        > PERVASIVE * whole
    ]
    yield from (STEPS_DOWN[flaw] for flaw in flaws)
    # Sources far weaker than the best do not repeat it.
    peers = [one for one in leading if one.level >= best.level - 1]
    speaks_for_many = best.finding.kind == "provision" or best.finding.design == "review"
    # A weak source costs one step, and not another for being alone.
    if len(peers) == 1 and not speaks_for_many and not {"interested", "second-hand"} & {*flaws}:
        yield certainty.SINGLE
