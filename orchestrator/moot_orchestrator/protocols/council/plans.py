"""The plans before the council, and the sentences that speak for or against each."""

import re
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from moot_graph.moves import Retrieval, Screening
from moot_graph.moves.deliberation import Plans
from moot_graph.moves.payload import Hit, Side
from moot_graph.quote import Quote
from moot_graph.state import PROPONENT, Debate
from moot_orchestrator.hearing import opening, phrases
from moot_orchestrator.hearing.motion import is_open_ended
from moot_orchestrator.llm.replies import schema
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.protocols.council.tally import ARBITER, authority, plans_of
from moot_orchestrator.steps import Answer, Choose, Decide, Look, Refused, View, Write

if TYPE_CHECKING:
    from moot_knowledge.library import Library

READ = 8
PROPOSED = 2
# A sentence that is this much nearer to another plan is about that one.
NEARER = 0.04
ASKING = re.compile(r"^(?:should|shall|can|may|do) (?:we|i|the \w+) ", re.IGNORECASE)
BEARINGS: dict[str, Side | Literal["beside"]] = {
    "Benefit": "for",
    "Drawback": "against",
    "Neither": "beside",
}


def steps(debate: Debate) -> Agenda:
    setup, question = debate.open.setup, debate.open.question
    if wanted := setup.propose or PROPOSED * (is_open_ended(question) and not setup.plans):
        yield Look("ground", PROPONENT, partial(_near, question, -1))
        yield _propose(debate, wanted)
    given = setup.plans or (ASKING.sub("", question).rstrip("?？ "),)
    yield Decide("plans", ARBITER, Plans(plans=given))
    plans = list(enumerate(plans_of(debate), 1))
    floor = opening.floor(debate)
    yield Together([Look(f"near/{n}", ARBITER, partial(_near, plan, floor))] for n, plan in plans)
    yield Together([_screen(n, plan, hit.quote)] for n, plan in plans for hit in own(debate, n))


def own(debate: Debate, plan: int) -> list[Hit]:
    every = [
        h for n, _ in enumerate(plans_of(debate), 1) for h in opening.hits(debate, f"near/{n}")
    ]
    return [
        hit
        for hit in opening.hits(debate, f"near/{plan}")
        if all(hit.score + NEARER >= other.score for other in every if other.quote == hit.quote)
    ]


def speaking(debate: Debate, plan: int, side: Side) -> list[Quote]:
    """The highest authority first, then the clearest."""
    read = {
        h.quote: debate.move(f"screen/{plan}/{h.quote.id}", Screening) for h in own(debate, plan)
    }
    sure = {q: s.confidence or 1 for q, s in read.items() if s and s.bearing == side}
    return sorted(sure, key=lambda quote: (authority(quote), -sure[quote]))


async def _near(text: str, floor: float, library: "Library") -> Retrieval:
    hits = tuple(hit for hit in await library.nearest(text, READ) if hit.score >= floor)
    return Retrieval(purpose="plan", query=text, hits=hits)


def _screen(n: int, plan: str, quote: Quote) -> Choose:
    def read(answer: Answer) -> Screening:
        bearing = BEARINGS[answer.word] if answer.is_sure(answer.word, 0.5) else "beside"
        return Screening(quote=quote.id, bearing=bearing, confidence=answer.confidence)

    asked = View("council/plan_screen", {"plan": plan, "quote": quote.text})
    return Choose(f"screen/{n}/{quote.id}", ARBITER, asked, list(BEARINGS), read, quote)


def _propose(debate: Debate, wanted: int) -> Write:
    given, question = debate.open.setup.plans, debate.open.question
    quotes = [hit.quote for hit in opening.hits(debate, "ground")]
    known = " ".join([question, *given, *(quote.text for quote in quotes)])

    def read(reply: Any) -> Plans:
        named = [text for plan in reply.plans if (text := phrases.usable(plan, known))]
        plans = {plan.casefold(): plan for plan in (*given, *named)}
        if len(plans) == len(given):
            raise Refused("name new plans, with no figure or name that the quotes lack")
        return Plans(plans=tuple(plans.values()))

    slots = {"question": question, "n": wanted, "given": "; ".join(given)}
    shape = schema(plans=Annotated[list[str], Field(min_length=wanted, max_length=wanted)])
    asked = View("council/propose", {"quotes": [quote.text for quote in quotes], **slots})
    return Write("plans", PROPONENT, asked, shape, 20 + 40 * wanted, read)
