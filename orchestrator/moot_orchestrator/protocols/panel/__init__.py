"""A panel of personas, for hard open questions. It seeks a synthesis, not a winner."""

from functools import partial

from moot_graph.state import Debate
from moot_orchestrator.hearing import end_conditions, stages
from moot_orchestrator.hearing.posing import QUESTIONED, posed
from moot_orchestrator.protocol import Agenda, Protocol, Together
from moot_orchestrator.protocols.panel import argument, charge, ending, reflection, research
from moot_orchestrator.protocols.panel.report import report
from moot_orchestrator.protocols.panel.seats import arguing, fill, seats
from moot_orchestrator.referee import REFEREE
from moot_orchestrator.steps import Look

TAXONOMY = ("empirical", "causal", "economic", "legal", "ethical", "practical", "precedent")


def agenda(debate: Debate) -> Agenda:
    if not end_conditions.cut_short(debate, by_default=False):
        yield from _hearing(debate)
    if debate.frame:
        yield from stages.write(debate, charge.in_words(debate))


def _hearing(debate: Debate) -> Agenda:
    if "seating" not in debate.turns:
        yield from stages.sit(debate, ("persona",))
        yield from stages.frame(debate)
        if not debate.frame:
            return
        yield from stages.read(debate)
        yield Look("seating", REFEREE, partial(fill, debate))
    # Rounds that have ended are not gone through again.
    done = ending.rounds_heard(debate)
    if not (done and ending.ended_by(debate, done)):
        yield from _round(debate, done + 1)


def _round(debate: Debate, n: int) -> Agenda:
    every = seats(debate)
    yield Together([research.ask(seat, n)] for seat in every if seat.only_asks)
    yield from research.steps(debate, n)
    yield Together(argument.steps(seat, n) for seat in arguing(debate))
    # An author answers by what it concedes and believes afterwards.
    heard, made = posed(debate, rounds=QUESTIONED), stages.argued(debate, f"round{n}/")
    yield from stages.examine(heard, made, f"round{n}/hear/")
    yield Together(reflection.steps(seat, n) for seat in every)


PROTOCOL = Protocol(
    agenda,
    report,
    ("source", "case"),
    rules={"rounds": 4, "revisions": 0},
    options=("mode", "personas", "questioner", "defender", "advocate", "colleagues", "taxonomy"),
)
