"""The sides take turns to bring a sentence, and the referee says which side each is on."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING

from moot_graph.moves import Claim, Judgment, Retrieval
from moot_graph.moves.payload import Hit
from moot_graph.state import PROPONENT, SKEPTIC, Debate
from moot_orchestrator import referee
from moot_orchestrator.hearing import opening
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.referee import REFEREE
from moot_orchestrator.steps import Answer, Choose, Decide, Look

if TYPE_CHECKING:
    from moot_knowledge.library import Library

ROLES = (PROPONENT, SKEPTIC)


def steps(debate: Debate) -> Agenda:
    for role in ROLES:  # in turn, so that a sentence which both find is read once
        yield Look(f"research/{role}", role, partial(_research, debate, role))
    brought = list(_brought(debate))
    for n, (role, hit) in enumerate(brought, 1):
        said = " ".join(hit.quote.text.split())
        claim = Claim(id=f"C{n}", round=n, statement=said, evidence=(hit.quote,))
        yield Decide(f"assert/{n}", role, claim)
    yield Together([_judge(debate, f"C{n}", hit)] for n, (_, hit) in enumerate(brought, 1))


async def _research(debate: Debate, role: str, library: "Library") -> Retrieval:
    opened = debate.open
    side = debate.side_of(role)
    hits = await library.evidence(opened.question, side, opened.focus, opened.rules.rounds)
    return Retrieval(purpose=side, query=opened.question, hits=hits)


def _brought(debate: Debate) -> Iterator[tuple[str, Hit]]:
    """A side with nothing left passes, so neither is heard more often than it has turns."""
    taken: set[str] = set()
    for _, role in zip(range(debate.open.rules.rounds), cycle(ROLES), strict=False):
        own = opening.hits(debate, f"research/{role}")
        if hit := next((hit for hit in own if hit.quote.text not in taken), None):
            taken.add(hit.quote.text)
            yield role, hit


def _judge(debate: Debate, claim: str, hit: Hit) -> Choose:
    def read(answer: Answer) -> Judgment:
        bearing, chance = referee.rule(answer, hit.odds or (0, 0))
        return Judgment(claim=claim, aspect="bearing", answer=bearing, confidence=chance)

    view = referee.view(debate.open.question, hit.quote.text)
    return Choose(f"{claim}/bearing", REFEREE, view, referee.OPTIONS, read, hit.quote)
