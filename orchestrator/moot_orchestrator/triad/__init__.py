"""The triad: a Proponent and a Skeptic argue, a referee rules and a Synthesizer recommends."""

from moot_graph.moves import CHECKS
from moot_graph.state import Debate
from moot_orchestrator import briefing
from moot_orchestrator.brief import Brief
from moot_orchestrator.protocol import INTERRUPTED, Agenda, Protocol
from moot_orchestrator.triad import arguing, breakers, examining, opening, priors, synthesis


def report(debate: Debate) -> Brief:
    return briefing.write(debate, breakers.ended_by(debate) or INTERRUPTED)


def agenda(debate: Debate) -> Agenda:
    if not breakers.cut_short(debate):
        yield from opening.steps(debate)
        yield from priors.steps(debate)
        if debate.claims:
            yield from examining.steps(debate, next(reversed(debate.claims.values())))
        if not breakers.ended_by(debate):
            yield from arguing.steps(debate)
    yield from synthesis.steps(debate)


PROTOCOL = Protocol(agenda, report, CHECKS)
