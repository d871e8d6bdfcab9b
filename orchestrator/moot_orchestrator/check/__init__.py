"""A check: a short triad in which the statement is the claim.

Each side brings its best sentences and the referee rules on each. Nobody writes anything, so the
only model calls are the referee's one-token judgments.
"""

from collections.abc import Iterator, Sequence

from moot_graph.moves import Check
from moot_graph.state import Debate
from moot_orchestrator import briefing, closing
from moot_orchestrator.brief import Brief
from moot_orchestrator.check import hearing, weighing
from moot_orchestrator.steps import Step
from moot_orchestrator.triad import breakers, opening

# A claim is its quote's own words, so it has no preconditions and draws no inference.
CHECKS: tuple[Check, ...] = ("source", "case")
RULED = "the referee's rulings"


def next_steps(debate: Debate) -> Sequence[Step]:
    due = ([step for step in stage if step.key not in debate.turns] for stage in _agenda(debate))
    return next(filter(None, due))


def report(debate: Debate) -> Brief:
    """The brief of a check that has not closed."""
    return briefing.write(debate, "an interruption")


def _agenda(debate: Debate) -> Iterator[Sequence[Step]]:
    """The steps of one stage do not depend on each other, and are taken at once."""
    if not breakers.cut_short(debate):
        yield [opening.coverage(debate)]
        yield from hearing.stages(debate)
    # Code does the rest, so a check that is cut short still weighs what it has heard.
    yield from ([step] for step in weighing.steps(debate))
    yield [closing.step(debate, briefing.write(debate, breakers.cut_short(debate) or RULED))]
