"""The triad: a Proponent and a Skeptic argue, a referee rules and a Synthesizer recommends.

Each phase is a generator of steps. The first step that the log lacks is the next to take, so the
code after a `yield` runs only once that step's turn is in the state.
"""

from collections.abc import Iterator, Sequence

from moot_graph import moves
from moot_graph.state import Debate
from moot_orchestrator import briefing, closing
from moot_orchestrator.brief import Brief
from moot_orchestrator.steps import Step
from moot_orchestrator.triad import arguing, breakers, examining, opening, priors, synthesis

CHECKS = moves.CHECKS


def next_steps(debate: Debate) -> Sequence[Step]:
    return [next(step for step in _agenda(debate) if step.key not in debate.turns)]


def report(debate: Debate) -> Brief:
    """The brief as the debate stands."""
    return briefing.write(debate, breakers.ended_by(debate) or "an interruption")


def _agenda(debate: Debate) -> Iterator[Step]:
    if not breakers.cut_short(debate):
        yield from opening.steps(debate)
        yield from priors.steps(debate)
        if debate.claims:
            yield from examining.steps(debate, next(reversed(debate.claims.values())))
        if not breakers.ended_by(debate):
            yield from arguing.steps(debate)
    yield from synthesis.steps(debate)
    yield closing.step(debate, report(debate))
