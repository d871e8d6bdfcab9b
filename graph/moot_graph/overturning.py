"""What has fallen for a reason that holds beyond its own debate, however it was worded or used."""

from typing import NamedTuple

from moot_graph.moves import Challenge
from moot_graph.quote import Quote
from moot_graph.standing import in_full
from moot_graph.state import Debate, Docket
from moot_graph.weighing import weigh

ON_THE_MERITS = ("contradiction", "confounder", "stale", "corrected")


class Overturned(NamedTuple):
    quote: Quote
    by: Quote | None  # the passage that felled it


def overturned(debate: Debate) -> dict[str, Overturned]:
    """By a finding's id. A claim that was made straight from a quote is its own finding."""
    found = {}
    for key, one in weigh(debate).findings.items():
        fallen = one.claim if one.status == "rejected" else None
        challenge = _felling(debate, debate.claims[fallen], key) if fallen else None
        if challenge or one.finding.retracted:
            found[key] = Overturned(one.finding.evidence[0], challenge.quote if challenge else None)
    return found


def _felling(debate: Debate, docket: Docket, finding: str) -> Challenge | None:
    grounds = ("retracted", *ON_THE_MERITS * in_full(debate))
    for dispute in docket.disputes:
        challenge, ruling = dispute.challenge, dispute.ruling
        fells = ruling and ruling.upheld and finding not in ruling.spares
        if fells and challenge.ground in grounds and finding in (challenge.findings or [finding]):
            return challenge
    return None
