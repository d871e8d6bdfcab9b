"""The triad: a Proponent and a Skeptic argue, a referee rules and a Synthesizer writes the memo."""

from moot_graph.moves import CHECKS
from moot_graph.state import Debate
from moot_orchestrator.hearing import end_conditions, stages
from moot_orchestrator.history import priors
from moot_orchestrator.protocol import Agenda, Protocol, due
from moot_orchestrator.report import builder
from moot_orchestrator.report.brief import Brief

HEARD = "the last ruling"


def report(debate: Debate) -> Brief:
    cut = end_conditions.cut_short(debate)
    # A budget that runs out with the last ruling has cut nothing short.
    early = cut and (debate.objections or due(debate, hearing(debate)))
    return builder.write(debate, cut if cut and early else HEARD)


def agenda(debate: Debate) -> Agenda:
    if not end_conditions.cut_short(debate):
        yield from hearing(debate)
    if debate.frame:
        yield from stages.write(debate)


def hearing(debate: Debate) -> Agenda:
    yield from stages.sit(debate)
    yield from stages.frame(debate)
    if debate.frame:
        yield from priors.steps(debate)
        yield from stages.read(debate)
        yield from stages.argue(debate)
        yield from stages.examine(debate, stages.argued(debate))


PROTOCOL = Protocol(
    agenda, report, CHECKS, options=("issues", "options", "frame"), takes_late_claims=True
)
