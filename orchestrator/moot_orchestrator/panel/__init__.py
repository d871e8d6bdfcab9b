"""A panel of personas, for hard open questions. It seeks a synthesis, not a winner."""

from functools import partial

from moot_graph.state import Debate
from moot_orchestrator.panel import answering, research, scoring
from moot_orchestrator.panel.seats import fill, seats
from moot_orchestrator.panel.synthesis import report
from moot_orchestrator.protocol import Agenda, Protocol, Together
from moot_orchestrator.steps import Look
from moot_orchestrator.triad import breakers, opening, synthesis
from moot_orchestrator.triad.judging import REFEREE

TAXONOMY = ("empirical", "causal", "economic", "legal", "ethical", "practical", "precedent")


def agenda(debate: Debate) -> Agenda:
    if not breakers.cut_short(debate, by_default=False):
        yield from opening.steps(debate, REFEREE)
        yield Look("seating", REFEREE, partial(fill, debate))
        # Rounds that have ended are not gone through again.
        done = scoring.rounds_heard(debate)
        if not (done and scoring.ended_by(debate, done)):
            yield from _round(debate, done + 1)
    yield from synthesis.steps(debate)


def _round(debate: Debate, n: int) -> Agenda:
    every = seats(debate)
    yield Together([answering.ask(seat, n)] for seat in every if seat.only_asks)
    yield Together(research.steps(seat, n) for seat in every if not seat.only_asks)
    made = [docket for docket in debate.dockets if docket.claim.round == n]
    yield Together(answering.rebut(s, d) for s in every for d in made if d.examiner == s.role)
    yield Together([answering.reflect(seat, n)] for seat in every)


PROTOCOL = Protocol(
    agenda,
    report,
    ("source", "case"),
    rules={"rounds": 4, "revisions": 0},
    options=("mode", "personas", "questioner", "defender", "advocate", "colleagues", "taxonomy"),
)
