"""A protocol is an agenda: a generator of steps, written as if it ran from start to end.

The first step that the log lacks is the next to take, so the code after a `yield` runs only once
that step's turn is in the state.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from moot_graph.moves import Check, Close
from moot_graph.state import Debate
from moot_orchestrator.hearing import filtered
from moot_orchestrator.report import builder, markdown
from moot_orchestrator.report.brief import Brief
from moot_orchestrator.steps import Decide, Step

INTERRUPTED = "an interruption"


@dataclass(frozen=True)
class Together:
    """Agendas that go on side by side, none waiting for another, until all have ended."""

    branches: Iterable["Agenda"]


Agenda = Iterable[Step | Together]


def due(debate: Debate, agenda: Agenda) -> list[Step]:
    for item in agenda:
        if isinstance(item, Together):
            if steps := [step for branch in item.branches for step in due(debate, branch)]:
                return steps
        elif item.key not in debate.turns:
            return [item]
    return []


@dataclass(frozen=True)
class Protocol:
    """`report` gives the brief, also of a debate that has not ended."""

    agenda: Callable[[Debate], Agenda]
    report: Callable[[Debate], Brief] | None = None
    checks: tuple[Check, ...] = ("source",)  # which an anchor must have been through
    reusable: bool = True  # whether its anchors may be later debates' priors
    rules: Mapping[str, Any] = field(default_factory=dict)  # its own defaults
    options: tuple[str, ...] = ()  # those that a request for it may give
    collection: str | None = None  # which it argues over unless told
    noun: str = "question"  # what it is given, as messages call it
    has_specialists: bool = False  # whether it needs those of the settings
    takes_late_claims: bool = False  # whether the two sides argue what an objection brings

    def next_steps(self, debate: Debate) -> list[Step]:
        steps = due(debate, self.agenda(debate))
        return steps or [_close(debate, self.brief(replace(debate, closing=True)))]

    def brief(self, debate: Debate) -> Brief:
        brief = self.report(debate) if self.report else builder.write(debate, "its end")
        ended = debate.finished or debate.status == "suspended"
        return brief if ended else brief.model_copy(update={"ended_by": INTERRUPTED})


def _close(debate: Debate, brief: Brief) -> Decide:
    """A debate's last turn, which fixes its brief for good."""
    failed = debate.failures or (brief.verdict == "undecided" and filtered.passages(debate))
    status: Literal["complete", "incomplete"] = "incomplete" if failed else "complete"
    final = brief.model_copy(update={"status": status})
    move = Close(
        status=status, brief=final.model_dump(mode="json"), markdown=markdown.render(final)
    )
    return Decide("close", "referee", move)
