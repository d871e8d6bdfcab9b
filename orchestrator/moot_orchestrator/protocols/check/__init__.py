"""A check: a short triad in which the statement is the claim.

Each side brings its best sentences and the referee rules on each. Nobody writes anything, so the
only model calls are the referee's one-token judgments.
"""

from moot_graph.state import Debate
from moot_orchestrator.hearing import end_conditions, opening
from moot_orchestrator.protocol import INTERRUPTED, Agenda, Protocol, due
from moot_orchestrator.protocols.check import evidence, objections
from moot_orchestrator.report import builder
from moot_orchestrator.report.brief import Brief

RULED = "the referee's rulings"


def report(debate: Debate) -> Brief:
    ended = not due(debate, agenda(debate))
    end = (end_conditions.cut_short(debate) or RULED) if ended else INTERRUPTED
    return builder.write(debate, end, of_statement=True)


def agenda(debate: Debate) -> Agenda:
    if not end_conditions.cut_short(debate):
        yield from opening.coverage(debate)
        yield from evidence.steps(debate)
    # Code does the rest, so a check that is cut short still weighs what it has heard.
    yield from objections.steps(debate)


# A claim is its quote's own words, so it has no preconditions and draws no inference.
PROTOCOL = Protocol(
    agenda, report, ("source", "case"), reusable=False, noun="statement", takes_late_claims=True
)
