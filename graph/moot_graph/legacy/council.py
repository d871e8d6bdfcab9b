"""What a person's ruling needs of a council that was suspended under version 1 of the rules."""

from moot_graph.moves.deliberation import Plans
from moot_graph.state import Debate
from moot_graph.weighing.decision import Verdict

ESCALATED = "ESCALATED_TO_HITL"


def plans(debate: Debate) -> tuple[str, ...]:
    named = debate.move("plans", Plans)
    return named.plans if named else debate.open.setup.plans


def allowed(debate: Debate) -> list[int]:
    """The numbers of the plans that were not vetoed. A veto's id is V, its plan, and a dot."""
    vetoes = (docket.id for docket in debate.dockets if docket.author == "auditor")
    vetoed = {int(veto[1:].partition(".")[0]) for veto in vetoes}
    return [n for n in range(1, len(plans(debate)) + 1) if n not in vetoed]


def verdict(debate: Debate) -> Verdict:
    """An escalation decides nothing, but may have left a contradiction open."""
    caveats = (dispute for d in debate.dockets if not d.upheld for dispute in d.caveats)
    tied = any(dispute.challenge.ground == "contradiction" for dispute in caveats)
    return "contested" if tied else "undecided"
