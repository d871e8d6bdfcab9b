"""Ranks the anchors and computes the verdict. No model has a say in either."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from moot_graph.legacy import verdict as legacy
from moot_graph.moves.payload import Side
from moot_graph.standing import Standing, standings
from moot_graph.state import Debate, natural
from moot_graph.weighing import weigh
from moot_graph.weighing.decision import Verdict as Verdict

LOSER: dict[Verdict, Side] = {"supported": "against", "refuted": "for"}
TOP = 3


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    anchors: tuple[Standing, ...]  # all of them, best first
    top: tuple[Standing, ...]


def outcome(debate: Debate) -> Outcome:
    anchors = [s for s in standings(debate).values() if s.status == "anchor"]
    anchors = ranked(debate, anchors)
    # Unchallenged trivia must not outrank a claim that was narrowed and held.
    issues = debate.frame.issues if debate.frame else ()
    lesser = {issue.id for issue in issues if not issue.decisive}
    anchors.sort(key=lambda anchor: anchor.docket.claim.issue in lesser)
    decisive = [anchor for anchor in anchors if anchor.docket.claim.issue not in lesser]
    points: list[Standing] = []
    for anchor in decisive or anchors:
        if not any(same_point(debate, anchor, point) for point in points):
            points.append(anchor)
    # Each side's best is always among the top, also where it is outweighed.
    best = list({point.docket.side: point for point in reversed(points)}.values())
    top = best + [point for point in points if point not in best][: TOP - len(best)]
    return Outcome(verdict(debate), tuple(anchors), tuple(p for p in points if p in top))


def verdict(debate: Debate) -> Verdict:
    if not debate.is_legacy:
        return weigh(debate).verdict
    return legacy.verdict([s for s in standings(debate).values() if s.status == "anchor"])


def ranked(debate: Debate, claims: Sequence[Standing]) -> list[Standing]:
    weights = {} if debate.is_legacy else weigh(debate).weight_of_claims

    def merit(claim: Standing) -> tuple[float, ...]:
        docket = claim.docket
        return (
            claim.confidence / claim.entropy if claim.entropy else inf,
            weights.get(docket.id, 0),
            legacy.KIND_WEIGHT.get(docket.kind or "", 0),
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
