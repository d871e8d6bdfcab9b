"""The plans before the council, and the frame in which they are its options."""

from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from moot_graph.moves import Retrieval
from moot_graph.moves.deliberation import Plans
from moot_graph.moves.frame import Option
from moot_graph.state import PROPONENT, Debate
from moot_knowledge.proof.sentence import faults
from moot_orchestrator.hearing import depth, findings, shelf, stages
from moot_orchestrator.hearing.posing import posed
from moot_orchestrator.llm.replies import schema
from moot_orchestrator.protocol import Agenda
from moot_orchestrator.protocols.council.tally import ARBITER, plans_of
from moot_orchestrator.steps import Decide, Look, Refused, View, Write

if TYPE_CHECKING:
    from moot_knowledge.library import Library

MOST = 6
SHOWN = {"quick": 6, "thorough": 60}  # sentences from which plans are proposed


def steps(debate: Debate) -> Agenda:
    setup, question = debate.open.setup, debate.open.question

    async def near(library: "Library") -> Retrieval:
        hits = await library.nearest(question, SHOWN[depth.name(debate)])
        return Retrieval(purpose="plan", query=question, hits=hits)

    if setup.propose or not setup.plans:
        yield Look("ground", PROPONENT, near)
        yield _propose(debate)
    yield Decide("plans", ARBITER, Plans(plans=setup.plans))
    if not (plans := plans_of(debate)):
        return
    yield from stages.frame(before(debate))
    if frame := debate.frame:
        # Whatever its framer took the question for, a claim must be about one of these plans.
        options = [Option(id=f"X{n}", text=plan) for n, plan in enumerate(plans, 1)]
        own = {"genre": "choice", "options": tuple(options)}
        own = own if len(plans) > 1 else {"genre": "proposal", "options": ()}
        if (wanted := frame.model_copy(update=own)) != frame:
            yield Decide("frame/plans", ARBITER, wanted)


def before(debate: Debate) -> Debate:
    """The debate as the stages are to take it: a choice among its plans, or one proposal."""
    plans, setup = plans_of(debate), debate.open.setup
    if len(plans) > 1:
        return posed(debate, options=plans)
    if plans and (setup.plans or setup.propose):
        return posed(debate, f"Should we adopt this plan: {plans[0]}? ({debate.open.question})")
    return debate


def _propose(debate: Debate) -> Write:
    given, wanted = debate.open.setup.plans, debate.open.setup.propose
    quotes = [hit.quote for hit in shelf.hits(debate, "ground")]

    def read(reply: Any) -> Plans:
        named = [findings.flat(plan).rstrip(".。") for plan in reply.plans]
        for plan in named:
            if wrong := faults(plan, quotes, known=findings.terms(debate)):
                raise Refused(wrong[0])
        plans = {plan.casefold(): plan for plan in (*given, *named) if plan}
        if len(plans) == len(given):
            raise Refused("it names no new plan")
        return Plans(plans=tuple(plans.values()))

    count = Field(min_length=wanted or 1, max_length=wanted or MOST)
    slots = {"question": debate.open.question, "n": wanted, "given": given}
    asked = View("council/propose", {"quotes": [quote.text for quote in quotes], **slots})
    shape = schema(plans=Annotated[list[str], count])
    return Write("plans", PROPONENT, asked, shape, 20 + 50 * (wanted or MOST), read)
