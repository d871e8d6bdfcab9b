"""A check: a short triad in which the statement is the claim.

Each side brings its best sentences and the referee rules on each. Nobody writes anything, so the
only model calls are the referee's one-token judgments.
"""

from moot_graph.state import Debate
from moot_orchestrator import briefing
from moot_orchestrator.brief import Brief
from moot_orchestrator.check import hearing, weighing
from moot_orchestrator.protocol import INTERRUPTED, Agenda, Protocol, due
from moot_orchestrator.triad import breakers, opening

RULED = "the referee's rulings"


def report(debate: Debate) -> Brief:
    ended = not due(debate, agenda(debate))
    return briefing.write(debate, (breakers.cut_short(debate) or RULED) if ended else INTERRUPTED)


def agenda(debate: Debate) -> Agenda:
    if not breakers.cut_short(debate):
        yield from opening.coverage(debate)
        yield from hearing.steps(debate)
    # Code does the rest, so a check that is cut short still weighs what it has heard.
    yield from weighing.steps(debate)


# A claim is its quote's own words, so it has no preconditions and draws no inference.
PROTOCOL = Protocol(agenda, report, ("source", "case"), reusable=False, hear=hearing.late)
