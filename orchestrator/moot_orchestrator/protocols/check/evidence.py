"""At the quick depth, the sides take turns to bring a sentence for the referee to read."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING

from moot_graph.moves import Retrieval
from moot_graph.moves.findings import Selection
from moot_graph.moves.notes import Hypothesis, Sketch
from moot_graph.moves.payload import Side
from moot_graph.state import Debate
from moot_graph.weighing import frame_of
from moot_orchestrator.hearing import shelf
from moot_orchestrator.hearing.findings import SIDES
from moot_orchestrator.hearing.quick import framing, reading
from moot_orchestrator.hearing.quick.selection import Excerpt
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.referee import REFEREE
from moot_orchestrator.steps import Decide, Look

if TYPE_CHECKING:
    from moot_knowledge.library import Library


def steps(debate: Debate) -> Agenda:
    statement = debate.open.question
    itself = Hypothesis(issue=statement, statement=statement, causal=False)
    yield Decide(framing.SKETCH, REFEREE, Sketch(genre="fact", hypotheses=(itself,)))
    for side in SIDES:  # in turn, so that the entailment model reads a sentence once
        yield Look(f"select/{side}", debate.role_of(side), partial(_search, debate, side))
    brought = list(_brought(debate))
    yield Decide("select/all", REFEREE, Selection(batches=tuple((e.passage,) for e in brought)))
    yield Together(
        reading.read(debate, f"{reading.KEY}{n}", f"F{n}.1", excerpt)
        for n, excerpt in enumerate(brought, 1)
    )


async def _search(debate: Debate, side: Side, library: "Library") -> Retrieval:
    opened = debate.open
    hits = await library.evidence(opened.question, side, opened.focus, opened.rules.rounds)
    return Retrieval(purpose="shortlist", query=opened.question, hits=hits)


def _brought(debate: Debate) -> Iterator[Excerpt]:
    """A side with nothing left passes, so neither is heard more often than it has turns."""
    taken: set[str] = set()
    for _, side in zip(range(debate.open.rules.rounds), cycle(SIDES), strict=False):
        own = shelf.hits(debate, f"select/{side}")
        if hit := next((hit for hit in own if hit.quote.text not in taken), None):
            taken.add(hit.quote.text)
            yield Excerpt(frame_of(debate).issues[0], (hit,))
