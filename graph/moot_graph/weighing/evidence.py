"""Whether each finding stands after its examination, and how much it weighs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from moot_graph.moves.findings import RETRACTED, Finding
from moot_graph.moves.frame import Frame
from moot_graph.moves.payload import Side
from moot_graph.standing import Standing, standings
from moot_graph.state import Debate, Docket, natural
from moot_graph.weighing import certainty
from moot_graph.weighing.certainty import Flaw

# Context weighs nothing but may be cited: background, a caution, or an opinion under its name.
Status = Literal["stands", "context", "open", "rejected"]

# The grounds of a caveat that lower a finding, by the flaw that each shows.
CAVEATS: dict[str, Flaw] = {
    "bias": "bias",
    "confounder": "bias",
    "indirect": "indirect",
    "imprecise": "imprecise",
}
FLAWED = 0.6  # what is left of a finding's weight for each flaw
LOWER_TIER = 0.85  # and for each tier below the first
OLD_AFTER = 15  # years
HALVED_AFTER = 20
UNTOLD_TIER = 2


@dataclass(frozen=True)
class Weighed:
    finding: Finding
    status: Status
    claim: str | None  # the last that rested on it
    side: Side | None  # the referee's reading, once there is one
    level: int  # of the certainty at which it starts
    flaws: frozenset[Flaw]
    weight: float
    reason: str | None = None  # why it was rejected


def weighed(debate: Debate, frame: Frame) -> list[Weighed]:
    claims = sorted(standings(debate).values(), key=lambda claim: natural(claim.docket.id))
    resting: dict[str, list[Standing]] = {key: [] for key in debate.findings}
    findings = debate.found
    for claim in claims:
        if not claim.docket.claim.findings:
            findings.append(implied := _implied(claim.docket, frame))
            resting[implied.id] = [claim]
        for key in claim.docket.claim.findings:
            resting[key].append(claim)
    causal = {issue.id for issue in frame.issues if issue.causal}
    return [_weighed(debate, one, resting[one.id], one.issue in causal) for one in findings]


def _implied(docket: Docket, frame: Frame) -> Finding:
    """A claim that was made straight from a quote is its own finding."""
    claim = docket.claim
    return Finding(
        id=claim.id,
        issue=claim.issue or frame.issues[0].id,
        text=claim.statement,
        evidence=claim.evidence,
        side=docket.side,
        option=claim.option,
        kind=docket.kind or "result",
        second_hand=docket.quote.second_hand,
    )


def _weighed(debate: Debate, finding: Finding, claims: list[Standing], causal: bool) -> Weighed:
    # A finding may be in several claims, as on a panel. One that a ruling fells stays fallen.
    order = ("rejected", "stands", "open", "context")
    current = [claim for claim in claims if claim.status != "superseded"] or claims[-1:]
    heard = [(*_status(finding, claim), claim.docket) for claim in current]
    unclaimed: Status = "open" if takes_part(finding) else "context"
    status, reason, docket = min(
        heard, key=lambda one: order.index(one[0]), default=(unclaimed, None, None)
    )
    if finding.retracted:
        status, reason = "rejected", RETRACTED
    level = certainty.start(finding, causal)
    flaws = frozenset(_flaws(debate, finding, docket, causal))
    first = finding.evidence[0]
    weight = certainty.WEIGHTS[level] * FLAWED ** len(flaws - {"old"})
    weight *= LOWER_TIER ** ((first.tier or UNTOLD_TIER) - 1)
    weight *= 0.5 ** ((first.age(debate.open.as_of) or 0) / HALVED_AFTER)
    side = docket.side if docket and docket.answer("bearing") else finding.side
    return Weighed(
        finding, status, docket.id if docket else None, side, level, flaws, weight, reason
    )


def takes_part(finding: Finding) -> bool:
    weighs = finding.bearing in ("direct", "indirect") and finding.kind != "opinion"
    return weighs and finding.side is not None


def _status(finding: Finding, claim: Standing) -> tuple[Status, str | None]:
    docket = claim.docket
    # A revision that leaves a finding out has withdrawn it.
    felling = [r for r in docket.upheld if finding.id not in r.spares or docket.revised_by]
    if felling:
        return "rejected", felling[0].reason
    if claim.status == "proposed" or (docket.revised_by and not docket.upheld):
        return "open" if takes_part(finding) else "context", None
    if not docket.upheld and docket.answer("support") == "no":
        return "rejected", "its quote does not support it"
    if (
        docket.side is None
        or finding.kind == "opinion"
        or finding.bearing in ("background", "caution")
    ):
        return "context", None
    return "stands" if claim.status == "anchor" or docket.upheld else "context", None


def _flaws(debate: Debate, finding: Finding, docket: Docket | None, causal: bool) -> Iterator[Flaw]:
    if finding.bearing == "indirect":
        yield "indirect"
    if finding.kind == "provision":
        return  # it is the authority on its own terms
    marks: dict[Flaw, bool] = {
        "imprecise": finding.imprecise,
        "interested": finding.interested,
        "second-hand": finding.second_hand or finding.evidence[0].second_hand,
        "old": causal and (finding.evidence[0].age(debate.open.as_of) or 0) > OLD_AFTER,
    }
    yield from (flaw for flaw, marked in marks.items() if marked)
    for challenge in (dispute.challenge for dispute in (docket.caveats if docket else ())):
        if challenge.ground in CAVEATS and finding.id in (challenge.findings or [finding.id]):
            yield CAVEATS[challenge.ground]
