"""Where each claim stands, and the gates that it must pass to be an anchor."""

from dataclasses import dataclass
from typing import Literal

from moot_graph import entropy
from moot_graph.moves import CHECKS, Check
from moot_graph.state import Debate, Docket

ClaimStatus = Literal["proposed", "watch", "anchor", "rejected", "superseded"]

MIN_PASS_RATE = 0.9


@dataclass(frozen=True)
class Standing:
    docket: Docket
    status: ClaimStatus
    rebuttals: int  # upheld against this claim and its earlier revisions
    rejected_evidence: frozenset[str]
    entropy: float
    pass_rate: float

    @property
    def confidence(self) -> float:
        return entropy.weight(self.rebuttals)


def standings(debate: Debate) -> dict[str, Standing]:
    return {claim: standing(debate, claim) for claim in debate.claims}


def standing(debate: Debate, claim: str) -> Standing:
    docket = debate.claims[claim]
    upheld = [ruling for revision in debate.lineage(claim) for ruling in revision.upheld]
    cited = {quote.id for quote in docket.claim.evidence}
    rejected = frozenset(cited & {quote for ruling in upheld for quote in ruling.rejects})
    n, m = len(upheld), len(rejected)
    outcomes = _inherited(debate, docket) | _outcomes(docket)
    pass_rate = sum(outcomes.values()) / len(outcomes) if outcomes else 0.0
    status = _status(docket, entropy.band(n, m), pass_rate, {*debate.open.checks} - {*outcomes})
    return Standing(docket, status, n, rejected, entropy.entropy(n, m), pass_rate)


def in_full(debate: Debate) -> bool:
    """Whether its anchors go through every check, so that they hold beyond its own question."""
    return set(CHECKS) <= set(debate.open.checks)


def _inherited(debate: Debate, docket: Docket) -> dict[str, bool]:
    """A claim that is narrowed to some of its own findings has been through their checks."""
    if not (docket.claim.findings and docket.claim.revises):
        return {}
    earlier = debate.claims[docket.claim.revises]
    if not set(docket.claim.findings) <= set(earlier.claim.findings):
        return {}
    ended = _inherited(debate, earlier) | _outcomes(earlier)
    return dict.fromkeys(ended.keys() - {"support", "bearing"}, True)


def _outcomes(docket: Docket) -> dict[str, bool]:
    """Pass or fail for each check that has ended. An author's word on its own claim is none."""
    outcomes: dict[str, bool] = {c: True for c, role in docket.cleared if role != docket.author}
    for dispute in docket.disputes:
        if dispute.ruling and dispute.role != docket.author:
            check = dispute.challenge.check
            outcomes[check] = outcomes.get(check, True) and not dispute.upheld
    if support := docket.answer("support"):
        outcomes["support"] = support == "yes"
    if docket.answer("bearing"):
        outcomes["bearing"] = docket.side is not None
    return outcomes


def _status(
    docket: Docket, band: entropy.Band, pass_rate: float, lacking: set[Check]
) -> ClaimStatus:
    if docket.revised_by:
        return "superseded"
    if band == "dropped" or docket.response == "concede" or docket.answer("bearing") == "beside":
        return "rejected"
    if docket.upheld:
        return "watch"
    examined = not lacking and docket.answer("support") and docket.answer("bearing") and docket.kind
    if not examined or any(dispute.ruling is None for dispute in docket.disputes):
        return "proposed"
    sound = band == "anchor" and pass_rate >= MIN_PASS_RATE and docket.kind != "opinion"
    return "anchor" if sound else "watch"
