"""A small model tests an objection a sentence at a time. Only a document can move a claim."""

from collections.abc import Sequence

from moot_graph.moves import Claim, Screening
from moot_graph.moves.payload import Hit
from moot_graph.quote import Quote
from moot_graph.state import Debate
from moot_orchestrator import referee
from moot_orchestrator.hearing.quick import objections
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.protocols.reopening import case
from moot_orchestrator.referee import REFEREE
from moot_orchestrator.steps import Answer, Choose


def screen(debate: Debate) -> Agenda:
    yield Together([_backs(debate, hit)] for hit in case.hits(debate, "found"))


def evidence(debate: Debate) -> list[Quote]:
    """From the objection's own document, then what bears it out in the others."""
    return [hit.quote for hit in case.hits(debate, "given")] + [
        hit.quote
        for hit in case.hits(debate, "found")
        if (read := debate.move(case.key(debate, hit.quote.id), Screening))
        and read.bearing == "for"
    ]


def test(debate: Debate, claims: Sequence[Claim]) -> Agenda:
    said = debate.objections[-1].text
    for docket in (debate.claims[claim.id] for claim in claims):
        for k, quote in enumerate(evidence(debate), 1):
            if quote.text != docket.quote.text:
                yield from objections.steps(debate, docket, case.name(debate, k), quote, said)


def _backs(debate: Debate, hit: Hit) -> Choose:
    def read(answer: Answer) -> Screening:
        bearing, chance = referee.rule(answer, hit.odds or (0, 0))
        return Screening(quote=hit.quote.id, bearing=bearing, confidence=chance)

    view = referee.view(debate.objections[-1].text, hit.quote.text)
    return Choose(case.key(debate, hit.quote.id), REFEREE, view, referee.OPTIONS, read)
