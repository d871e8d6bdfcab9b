"""A debate's last turn, which fixes its brief for good."""

from typing import Literal

from moot_graph.moves import Close
from moot_graph.state import Debate
from moot_orchestrator import markdown
from moot_orchestrator.brief import Brief
from moot_orchestrator.steps import Decide


def step(debate: Debate, brief: Brief) -> Decide:
    status: Literal["complete", "incomplete"] = "incomplete" if debate.failures else "complete"
    final = brief.model_copy(update={"status": status})
    move = Close(
        status=status, brief=final.model_dump(mode="json"), markdown=markdown.render(final)
    )
    return Decide("close", "referee", move)
