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

NEAREST = 2  # sentences that are read even without one of the rule's own words
MOST_READ = 50
RATED_FROM = 4
POOL = 400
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
    library = library.asked(plan, text)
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
    yield Look(key, AUDITOR, partial(_about, debate, plan, line.text, MOST_READ))

    def read(quote: Quote, findings: dict[str, Finding], answer: Answer) -> Audit:
        found = findings[answer.word] if answer.is_sure(answer.word, 0.5) else "unclear"
        return Audit(plan=n, red_line=line.id, quote=quote, finding=found)

    def ask(k: int, quote: Quote, role: str) -> Choose:
        name, findings = ("audit", FINDINGS) if role == AUDITOR else ("confirm", CONFIRMS)
        view = View(f"council/{name}", {"plan": plan, "rule": line.text, "quote": quote.text})
        step = f"{key}/{k}/{role}"
        return Choose(step, role, view, list(findings), partial(read, quote, findings))

    def found(k: int, role: str) -> Finding | None:
        return audit.finding if (audit := debate.move(f"{key}/{k}/{role}", Audit)) else None

    near = [hit.quote for hit in opening.hits(debate, key) if hit.score >= opening.floor(debate)]
    terms = stems(line.text) - stems(plan)
    direct = [quote for quote in near if terms & stems(quote.text)]
    first = sorted(dict.fromkeys([*near[:NEAREST], *direct]), key=authority)
    kept, answered = inf, list[float]()
    for k, quote in enumerate(first, 1):
        if authority(quote) > kept:
            break  # a higher authority has settled it
        yield ask(k, quote, AUDITOR)
        answered += [authority(quote)] * (found(k, AUDITOR) in ("kept", "breach"))
        # A veto is final, so a quote with none of the rule's own words can only raise a doubt.
        if quote in direct and found(k, AUDITOR) == "kept":
            kept = authority(quote)
        elif quote in direct and found(k, AUDITOR) == "breach":
            yield ask(k, quote, ARBITER)
            if found(k, ARBITER) == "breach":
                said, name = " ".join(quote.text.split()), f"V{n}.{place}"
                veto = Claim(id=name, round=1, statement=said, evidence=(quote,), examiner=ARBITER)
                yield Decide(f"assert/{name}", AUDITOR, veto)
                return
    # The Auditor reads on until there is an answer that nothing unread outranks.
    for k, quote in enumerate((one for one in near if one not in first), len(first) + 1):
        if answered and authority(quote) >= min(answered):
            continue
        yield ask(k, quote, AUDITOR)
        # Among many sentences a model finds one to agree with, so here it takes two.
        if found(k, AUDITOR) == "kept":
            yield ask(k, quote, ARBITER)
        if found(k, AUDITOR) == "breach" or found(k, ARBITER) == "kept":
            answered.append(authority(quote))


def _rate(debate: Debate, n: int, plan: str) -> Agenda:
    key = f"hazards/{n}"
    yield Look(key, AUDITOR, partial(_about, debate, plan, f"{plan}: {HAZARDS}", RATED_FROM))
    quotes = [hit.quote.text for hit in opening.hits(debate, key)]
    view = View("council/rate", {"plan": plan, "quotes": quotes})
    shape = schema(
        **dict.fromkeys(("safety_risk", "financial_risk", "confidence"), statements.SCALE)
    )
    yield Write(f"rate/{n}", AUDITOR, view, shape, 60, partial(statements.rating, n))
