"""The audit at the quick depth: one word on one sentence. The Arbiter must share each answer."""

from functools import partial
from math import inf
from typing import TYPE_CHECKING, Literal

from moot_graph.moves import Retrieval, Several
from moot_graph.moves.deliberation import Audit
from moot_graph.moves.findings import Reading
from moot_graph.moves.setup import RedLine
from moot_graph.quote import Quote
from moot_graph.state import Debate
from moot_knowledge.language.words import stems
from moot_orchestrator.hearing import shelf
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.protocols.council.exhibits import exhibit
from moot_orchestrator.protocols.council.tally import (
    ARBITER,
    AUDITOR,
    RED_LINES,
    authority,
    plans_of,
)
from moot_orchestrator.steps import Answer, Choose, Look, View

if TYPE_CHECKING:
    from moot_knowledge.library import Library

NEAREST = 2  # sentences that are read even without one of the rule's own words
MOST_READ = 50
POOL = 400
SLACK = 0.12  # how far under the relevance floor a sentence on a plan may be
NEARER = 0.04  # a sentence that is this much nearer to another plan is about that one
Shown = Literal["breach", "kept", "unclear"]
AUDITS: dict[str, Shown] = {"Broken": "breach", "Kept": "kept", "Unknown": "unclear"}
# Put the other way round, so that a habit of agreeing confirms no veto.
CONFIRMS: dict[str, Shown] = {"Yes": "kept", "No": "breach", "Unrelated": "unclear"}


def steps(debate: Debate) -> Agenda:
    plans, lines = enumerate(plans_of(debate), 1), debate.open.setup.red_lines
    yield Together(_audit(debate, n, plan, line) for n, plan in plans for line in lines)


async def about(debate: Debate, plan: str, text: str, k: int, library: "Library") -> Retrieval:
    """The sentences nearest to `text` among those on this plan. A rule is no evidence of itself."""
    library = library.asked(plan, text)
    on_plan = {hit.quote.id: hit.score for hit in await library.nearest(plan, POOL)}
    for other in (other for other in plans_of(debate) if other != plan):
        for hit in await library.nearest(other, POOL):
            if hit.score > on_plan.get(hit.quote.id, 1) + NEARER:
                del on_plan[hit.quote.id]
    rules = [line.text.casefold().split() for line in debate.open.setup.red_lines]
    hits = [
        hit
        for hit in await library.nearest(text, POOL)
        if on_plan.get(hit.quote.id, -1) >= _floor(debate)
        and hit.quote.text.casefold().split() not in rules
    ]
    return Retrieval(purpose="audit", query=text, hits=tuple(hits[:k]))


def _floor(debate: Debate) -> float:
    return debate.open.rules.relevance_floor - SLACK


def _audit(debate: Debate, n: int, plan: str, line: RedLine) -> Agenda:
    place = debate.open.setup.red_lines.index(line) + 1
    key = f"audit/{n}/{place}"
    yield Look(key, AUDITOR, partial(about, debate, plan, line.text, MOST_READ))

    def ask(k: int, quote: Quote, role: str) -> Choose:
        name, words = ("audit", AUDITS) if role == AUDITOR else ("confirm", CONFIRMS)

        def read(answer: Answer) -> Several:
            shown = words[answer.word] if answer.is_sure(answer.word, 0.5) else "unclear"
            found = exhibit(debate, f"FR{place}.{n}.{k}", RED_LINES, n, [quote])
            basis = None if shown == "unclear" else found.id
            audit = Audit(plan=n, red_line=line.id, quote=quote, finding=shown, basis=basis)
            brought = [Reading(passages=(), findings=(found,))] if basis and role == AUDITOR else []
            return Several(moves=(*brought, audit))

        view = View(f"council/{name}", {"plan": plan, "rule": line.text, "quote": quote.text})
        return Choose(f"{key}/{k}/{role}", role, view, list(words), read)

    def said(k: int, role: str) -> Shown:
        audit = debate.turns[f"{key}/{k}/{role}"].moves[-1]
        return audit.finding if isinstance(audit, Audit) else "unclear"

    near = [hit.quote for hit in shelf.hits(debate, key) if hit.score >= _floor(debate)]
    terms = stems(line.text) - stems(plan)
    direct = (quote for quote in near if terms & stems(quote.text))
    first = sorted(dict.fromkeys([*near[:NEAREST], *direct]), key=authority)
    kept, answered = inf, list[float]()
    for k, quote in enumerate(dict.fromkeys([*first, *near]), 1):
        # Past the first, the Auditor reads on until there is an answer that nothing outranks.
        enough = k > len(first) and answered and authority(quote) >= min(answered)
        if enough or authority(quote) > kept:
            continue
        yield ask(k, quote, AUDITOR)
        if (shown := said(k, AUDITOR)) == "unclear":
            continue
        yield ask(k, quote, ARBITER)
        if shown == said(k, ARBITER):
            answered.append(authority(quote))
            kept = authority(quote) if shown == "kept" else kept
