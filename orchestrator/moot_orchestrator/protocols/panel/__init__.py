"""A panel of personas, for hard open questions. It seeks a synthesis, not a winner."""

from functools import partial

from moot_graph.state import Debate
from moot_orchestrator.hearing import end_conditions, opening, recommendation
from moot_orchestrator.protocol import Agenda, Protocol, Together
from moot_orchestrator.protocols.panel import exchanges, research, scores
from moot_orchestrator.protocols.panel.report import report
from moot_orchestrator.protocols.panel.seats import fill, seats
from moot_orchestrator.referee import REFEREE
from moot_orchestrator.steps import Look

TAXONOMY = ("empirical", "causal", "economic", "legal", "ethical", "practical", "precedent")


def agenda(debate: Debate) -> Agenda:
    if not end_conditions.cut_short(debate, by_default=False):
        yield from opening.steps(debate, REFEREE)
        yield Look("seating", REFEREE, partial(fill, debate))
        # Rounds that have ended are not gone through again.
        done = scores.rounds_heard(debate)
        if not (done and scores.ended_by(debate, done)):
            yield from _round(debate, done + 1)
    yield from recommendation.steps(debate)


def _round(debate: Debate, n: int) -> Agenda:
    every = seats(debate)
    yield Together([exchanges.ask(seat, n)] for seat in every if seat.only_asks)
    yield Together(research.steps(seat, n) for seat in every if not seat.only_asks)
    made = [docket for docket in debate.dockets if docket.claim.round == n]
    yield Together(exchanges.rebut(s, d) for s in every for d in made if d.examiner == s.role)
    yield Together([exchanges.reflect(seat, n)] for seat in every)


PROTOCOL = Protocol(
    agenda,
    report,
    ("source", "case"),
    rules={"rounds": 4, "revisions": 0},
    options=("mode", "personas", "questioner", "defender", "advocate", "colleagues", "taxonomy"),
)
