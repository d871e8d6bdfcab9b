"""A person's ruling on an escalated council."""

from moot_graph.errors import BadInput, Conflict
from moot_graph.legacy import council as legacy
from moot_graph.moves.deliberation import Decision
from moot_graph.state import Debate
from moot_orchestrator.protocols.council.tally import Tally


def decision(
    debate: Debate, approve: bool, plan: int | None, by: str, reason: str, token: str | None
) -> Decision:
    if debate.status != "suspended":
        raise Conflict(f"Debate {debate.id} awaits no ruling. See `moot status`.")
    allowed = legacy.allowed(debate) if debate.is_legacy else Tally(debate).allowed
    if not approve and plan is not None:
        raise BadInput("A rejection is of every plan. Name none, or approve that one.")
    if approve and plan is None and len(allowed) == 1:
        [plan] = allowed
    if approve and plan not in allowed:
        numbers = ", ".join(map(str, allowed)) or "none"
        raise BadInput(f"Name the plan to approve. Those that are not vetoed: {numbers}.")
    return Decision(plan=plan or 0, by=by, reason=reason, token=token)
