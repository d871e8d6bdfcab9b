"""Ranks the anchors and computes the verdict. No model has a say in either."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Literal

from moot_graph.moves.payload import Side
from moot_graph.standing import Standing, standings
from moot_graph.state import Debate, natural, opposite

Verdict = Literal["supported", "refuted", "contested", "undecided"]

LOSER: dict[Verdict, Side] = {"supported": "against", "refuted": "for"}
TOP = 3
KIND_WEIGHT = {"result": 3, "theory": 2, "forecast": 1}
# A side with no reported result stops contesting at this many times its weight.
OUTWEIGHED_AT = 3


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    anchors: tuple[Standing, ...]  # all of them, best first
    top: tuple[Standing, ...]


def outcome(debate: Debate) -> Outcome:
    anchors = [s for s in standings(debate).values() if s.status == "anchor"]
    anchors = ranked(debate, anchors)
    points: list[Standing] = []
    for anchor in anchors:
        if not any(same_point(debate, anchor, point) for point in points):
            points.append(anchor)
    # Each side's best is always among the top, also where it is outweighed.
    best = list({point.docket.side: point for point in reversed(points)}.values())
    top = best + [point for point in points if point not in best][: TOP - len(best)]
    return Outcome(_verdict(anchors), tuple(anchors), tuple(p for p in points if p in top))


def verdict(debate: Debate) -> Verdict:
    return _verdict([s for s in standings(debate).values() if s.status == "anchor"])


def ranked(debate: Debate, claims: Sequence[Standing]) -> list[Standing]:
    def merit(claim: Standing) -> tuple[float, ...]:
        docket = claim.docket
        return (
            claim.confidence / claim.entropy if claim.entropy else inf,
            KIND_WEIGHT.get(docket.kind or "", 0),
            len(sources(debate, claim, claims)),
            # A caveat was not survived, and a failed objection must change nothing.
            sum(not d.challenge.objection for d in docket.disputes) - len(docket.caveats),
            docket.quote.freshness(debate.open.as_of) or 0,
            -docket.claim.round,
        )

    return sorted(sorted(claims, key=lambda c: natural(c.docket.id)), key=merit, reverse=True)


def sources(debate: Debate, claim: Standing, among: Sequence[Standing]) -> set[str]:
    """The independent sources of `claim`'s point. One publisher is one, however often it speaks."""
    agreeing = (other.docket for other in among if same_point(debate, claim, other))
    return {quote.source for docket in agreeing for quote in docket.claim.evidence}


def same_point(debate: Debate, one: Standing, other: Standing) -> bool:
    a, b = one.docket, other.docket
    alike = a.quote.text == b.quote.text or frozenset((a.id, b.id)) in debate.same
    return alike and a.side == b.side


def _verdict(anchors: Sequence[Standing]) -> Verdict:
    sides: tuple[Side, ...] = ("for", "against")
    weights = {side: _weights(anchors, side) for side in sides}

    def holds(side: Side) -> bool:
        own, other = weights[side], weights[opposite(side)]
        result = KIND_WEIGHT["result"]
        outweighed = result in other and len(other) > 1 and sum(other) >= OUTWEIGHED_AT * sum(own)
        return bool(own) and (result in own or not outweighed)

    if holds("for") and holds("against"):
        return "contested"
    return "supported" if holds("for") else "refuted" if holds("against") else "undecided"


def _weights(anchors: Sequence[Standing], side: Side) -> list[int]:
    """One weight for each independent source: that of its strongest anchor."""
    by_source: dict[str, int] = {}
    for docket in (anchor.docket for anchor in anchors if anchor.docket.side == side):
        source = docket.quote.source
        by_source[source] = max(by_source.get(source, 0), KIND_WEIGHT[docket.kind or ""])
    return list(by_source.values())
