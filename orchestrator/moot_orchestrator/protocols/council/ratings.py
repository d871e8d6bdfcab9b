"""Confidence and risks: each side's for its own statements, and the Auditor's for the plans."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pydantic import Field

from moot_graph.moves import Claim, Several
from moot_graph.moves.deliberation import Rating
from moot_graph.state import PROPONENT, SKEPTIC, Debate
from moot_graph.weighing.evidence import takes_part
from moot_orchestrator.hearing import depth, findings, shelf, stages
from moot_orchestrator.hearing.thorough import room, views
from moot_orchestrator.hearing.thorough.views import Reply, Slots
from moot_orchestrator.llm.replies import schema
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.protocols.council import audit_by_sentence
from moot_orchestrator.protocols.council.tally import AUDITOR, RED_LINES, plan_of, plans_of
from moot_orchestrator.steps import Look, Refused, View, Write

SCALE = list(range(11))
HAZARDS = "danger, injury, fire, overheating, failure, safety test or certificate"  # a search
SEARCHED = 4
# What is rated, by the name under which it is shown: its plan, its claim if any, and its slots.
Rated = dict[str, tuple[int, str | None, Slots]]


class Given(Reply):
    id: str
    reason: str
    confidence: int = Field(ge=0, le=10)
    safety_risk: int = Field(ge=0, le=10)
    financial_risk: int = Field(ge=0, le=10)


class Ratings(Reply):
    ratings: list[Given]


def of_statements(debate: Debate) -> Agenda:
    """As they were first made, so that no rating has seen the other side."""

    def own(role: str) -> Rated:
        made = (claim for claim in stages.argued(debate) if debate.claims[claim.id].author == role)
        return {claim.id: (plan_of(claim), claim.id, shown(claim)) for claim in made}

    def shown(claim: Claim) -> Slots:
        return {"claim": claim.statement, "quotes": list(map(views.quoted, claim.evidence))}

    yield Together(_ask(debate, role, own(role)) for role in (PROPONENT, SKEPTIC))


def of_plans(debate: Debate) -> Agenda:
    plans = dict(enumerate(plans_of(debate), 1))
    near = partial(audit_by_sentence.about, debate)
    yield Together(
        [Look(f"hazards/{n}", AUDITOR, partial(near, plan, f"{plan}: {HAZARDS}", SEARCHED))]
        for n, plan in plans.items()
    )
    read = [one for one in debate.found if takes_part(one) and one.issue != RED_LINES]
    rated: Rated = {}
    for n in plans:
        quotes = [hit.quote for hit in shelf.hits(debate, f"hazards/{n}")]
        if depth.name(debate) == "thorough":
            quotes += findings.quotes(one for one in read if plan_of(one) == n)
        every = [views.quoted(quote) for quote in dict.fromkeys(quotes)]
        [fitting, *_] = room.packed(every, room.weight, max(room.for_view(debate), 4000)) or [[]]
        rated[f"P{n}"] = (n, None, {"claim": None, "quotes": fitting})
    yield from _ask(debate, AUDITOR, rated)


def _ask(debate: Debate, role: str, rated: Rated) -> Agenda:
    plans = plans_of(debate)
    shown = [{"id": key, "plan": plans[n - 1], **slots} for key, (n, _, slots) in rated.items()]
    if depth.name(debate) == "quick":
        yield Together([_one(role, rated, one)] for one in shown)
    else:
        runs = enumerate(room.packed(shown, room.weight, room.for_view(debate)), 1)
        yield Together([_many(debate, f"rate/{role}/{n}", role, rated, run)] for n, run in runs)


def _one(role: str, rated: Rated, shown: Slots) -> Write:
    key, shape = str(shown["id"]), schema(safety_risk=SCALE, financial_risk=SCALE, confidence=SCALE)
    read = partial(_rating, rated, key, "")
    return Write(f"rate/{key}", role, View("council/rate", shown), shape, 60, read)


def _many(debate: Debate, key: str, role: str, rated: Rated, shown: Sequence[Slots]) -> Write:
    def read(reply: Ratings) -> Several:
        given = {one.id.strip().upper(): one for one in reply.ratings}
        keys = [str(one["id"]) for one in shown]
        if missing := [key for key in keys if key not in given]:
            raise Refused(f"it says nothing of {missing[0]}")
        return Several(moves=tuple(_rating(rated, k, given[k].reason, given[k]) for k in keys))

    view = View("council/ratings", {"seat": role.title(), "items": shown})
    return Write(key, role, view, Ratings, room.for_reply(debate), read)


def _rating(rated: Rated, key: str, reason: str, reply: Any) -> Rating:
    plan, claim, _ = rated[key]
    return Rating(
        plan=plan,
        claim=claim,
        confidence=reply.confidence / 10,
        safety=reply.safety_risk,
        financial=reply.financial_risk,
        reason=findings.flat(reason),
    )
