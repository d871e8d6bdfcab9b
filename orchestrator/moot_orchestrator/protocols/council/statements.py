"""A side's statement on each plan, with its confidence and the risks that it sees."""

from typing import Any

from moot_graph.moves import Claim
from moot_graph.moves.deliberation import Rating
from moot_graph.quote import Quote
from moot_graph.state import PROPONENT, SKEPTIC, Debate
from moot_orchestrator.hearing import claims, views
from moot_orchestrator.llm.replies import schema
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.protocols.council import plans
from moot_orchestrator.protocols.council.tally import SIDES, plans_of
from moot_orchestrator.steps import View, Write

SCALE = list(range(11))
RATED = {"confidence": SCALE, "safety_risk": SCALE, "financial_risk": SCALE}
# A slip of wording gives way to the quote. One of these is a citation that fails its check.
MISQUOTES = ("number", "name")


def rating(plan: int, reply: Any) -> Rating:
    risks = {"safety": reply.safety_risk, "financial": reply.financial_risk}
    return Rating(plan=plan, confidence=reply.confidence / 10, **risks)


def steps(debate: Debate, role: str, round_: int) -> Agenda:
    yield Together(
        [_plead(debate, role, round_, n, quote)]
        for n, _ in enumerate(plans_of(debate), 1)
        for quote in plans.speaking(debate, n, SIDES[role])[round_ - 1 : round_]
    )


def _plead(debate: Debate, role: str, round_: int, plan: int, quote: Quote) -> Write:
    every = plans_of(debate)
    key = f"C{2 * ((round_ - 1) * len(every) + plan) - (role == PROPONENT)}"

    def read(reply: Any) -> Claim:
        statement, fault = claims.worded(debate, reply.claim, quote)
        if fault and fault.ground in MISQUOTES:
            statement, fault = " ".join(reply.claim.split()), None
        return Claim(
            id=key,
            round=round_,
            statement=statement,
            evidence=(quote,),
            draft_fault=str(fault) if fault else None,
            examiner=SKEPTIC if role == PROPONENT else PROPONENT,
            rating=rating(plan, reply),
        )

    slots = {"plan": every[plan - 1], "quote": views.cited(quote), "side": SIDES[role]}
    view = View("council/plead", slots)
    return Write(f"assert/{key}", role, view, schema(claim=str, **RATED), 160, read)
