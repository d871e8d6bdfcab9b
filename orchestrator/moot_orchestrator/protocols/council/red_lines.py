"""The Auditor holds each plan against each red line, and rates its risks."""

from functools import partial
from math import inf
from typing import TYPE_CHECKING, Literal

from moot_graph.moves import Claim, Retrieval
from moot_graph.moves.deliberation import Audit
from moot_graph.moves.setup import RedLine
from moot_graph.quote import Quote
from moot_graph.state import Debate
from moot_knowledge.language.words import stems
from moot_orchestrator.hearing import opening
from moot_orchestrator.llm.replies import schema
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.protocols.council import plans, statements
from moot_orchestrator.protocols.council.tally import ARBITER, AUDITOR, authority, plans_of
from moot_orchestrator.steps import Answer, Choose, Decide, Look, View, Write

if TYPE_CHECKING:
    from moot_knowledge.library import Library

READ = 2
RATED_FROM = 4
POOL = 30
HAZARDS = "danger, injury, fire, overheating, failure, safety test or certificate"
Finding = Literal["breach", "kept", "unclear"]
FINDINGS: dict[str, Finding] = {"Broken": "breach", "Kept": "kept", "Unknown": "unclear"}
# Put the other way round, so that a habit of agreeing confirms no veto.
CONFIRMS: dict[str, Finding] = {"Yes": "kept", "No": "breach"}


def steps(debate: Debate) -> Agenda:
    every, lines = list(enumerate(plans_of(debate), 1)), debate.open.setup.red_lines
    audits = (_audit(debate, n, plan, line) for n, plan in every for line in lines)
    yield Together([*audits, *(_rate(debate, n, plan) for n, plan in every)])


async def _about(debate: Debate, plan: str, text: str, k: int, library: "Library") -> Retrieval:
    """The sentences nearest to `text` among those on this plan. A rule is no evidence of itself."""
    floor, others = opening.floor(debate), [p for p in plans_of(debate) if p != plan]
    on_plan = {hit.quote.id: hit.score for hit in await library.nearest(plan, POOL)}
    for other in others:
        for hit in await library.nearest(other, POOL):
            if hit.score > on_plan.get(hit.quote.id, 1) + plans.NEARER:
                del on_plan[hit.quote.id]
    rules = [stems(line.text) for line in debate.open.setup.red_lines]
    hits = [
        hit
        for hit in await library.nearest(text, POOL)
        if on_plan.get(hit.quote.id, -1) >= floor and stems(hit.quote.text) not in rules
    ]
    return Retrieval(purpose="audit", query=text, hits=tuple(hits[:k]))


def _audit(debate: Debate, n: int, plan: str, line: RedLine) -> Agenda:
    place = debate.open.setup.red_lines.index(line) + 1
    key = f"audit/{n}/{place}"
    yield Look(key, AUDITOR, partial(_about, debate, plan, line.text, READ))

    def read(quote: Quote, findings: dict[str, Finding], answer: Answer) -> Audit:
        found = findings[answer.word] if answer.is_sure(answer.word, 0.5) else "unclear"
        return Audit(plan=n, red_line=line.id, quote=quote, finding=found)

    near = (hit.quote for hit in opening.hits(debate, key) if hit.score >= opening.floor(debate))
    terms, kept = stems(line.text) - stems(plan), inf
    for k, quote in enumerate(sorted(near, key=authority), 1):
        if authority(quote) > kept:
            return  # a higher authority has settled it
        # A veto is final, so a quote with none of the rule's own words can only raise a doubt.
        direct = bool(terms & stems(quote.text))
        for role, ask, findings in (AUDITOR, "audit", FINDINGS), (ARBITER, "confirm", CONFIRMS):
            view = View(f"council/{ask}", {"plan": plan, "rule": line.text, "quote": quote.text})
            step = f"{key}/{k}/{role}"
            yield Choose(step, role, view, list(findings), partial(read, quote, findings))
            finding = (audit := debate.move(step, Audit)) and audit.finding
            kept = authority(quote) if direct and (role, finding) == (AUDITOR, "kept") else kept
            if finding != "breach" or not direct:
                break
        else:
            said, name = " ".join(quote.text.split()), f"V{n}.{place}"
            veto = Claim(id=name, round=1, statement=said, evidence=(quote,), examiner=ARBITER)
            yield Decide(f"assert/{name}", AUDITOR, veto)
            return


def _rate(debate: Debate, n: int, plan: str) -> Agenda:
    key = f"hazards/{n}"
    yield Look(key, AUDITOR, partial(_about, debate, plan, f"{plan}: {HAZARDS}", RATED_FROM))
    quotes = [hit.quote.text for hit in opening.hits(debate, key)]
    view = View("council/rate", {"plan": plan, "quotes": quotes})
    shape = schema(
        **dict.fromkeys(("safety_risk", "financial_risk", "confidence"), statements.SCALE)
    )
    yield Write(f"rate/{n}", AUDITOR, view, shape, 60, partial(statements.rating, n))
