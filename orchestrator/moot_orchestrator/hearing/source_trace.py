"""Each finding's quotes are traced through the outside sources. Code decides what follows.

No `Cleared` comes of it, so a source that could not be traced has passed nothing.
"""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from moot_graph.moves import Challenge, Claim, Response, Ruling, Several, Trace, TracedWork
from moot_graph.moves.findings import RETRACTED, Amendment, Finding
from moot_graph.moves.payload import Hit
from moot_graph.quote import Quote
from moot_graph.state import Debate
from moot_graph.weighing.evidence import takes_part
from moot_knowledge.outside.tracer import Traced, Tracing
from moot_orchestrator.hearing import findings
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.steps import Beyond, Consult, Decide

REFEREE = "referee"


def steps(debate: Debate, claims: Sequence[Claim]) -> Agenda:
    """Findings that no side will claim are traced too, since the memo may cite them."""
    if not debate.open.outside:
        return
    # A notice of a retraction must not fall with the work that it is about.
    context = (one for one in debate.found if not takes_part(one) and one.bearing != "caution")
    yield Together(
        [*(_claim(debate, one) for one in claims), *(_context(debate, one) for one in context)]
    )


def left(debate: Debate, claims: Sequence[Claim]) -> Iterator[Claim]:
    """What is still to be examined of each claim, once it has been traced."""
    for claim in claims:
        if f"{claim.id}/retracted" not in debate.turns:
            yield claim
        elif rest := debate.move(f"{claim.id}/retracted/rest", Several):
            yield from (move for move in rest.moves if isinstance(move, Claim))


def objections(debate: Debate, claim: Claim) -> list[Hit]:
    """The outside sentences for the case check: each finding's likeliest, then the others."""
    traces = (_trace(debate, key) for key in _parts(debate, claim))
    ranked = [pair for trace in traces for pair in enumerate(trace.hits)]
    return [hit for _, hit in sorted(ranked, key=lambda pair: pair[0])]


def _parts(debate: Debate, claim: Claim) -> dict[str, tuple[Quote, ...]]:
    """A claim that was made straight from a quote is its own finding."""
    own = {one.id: one.evidence for one in findings.of_claim(debate, claim)}
    return own or {claim.id: claim.evidence}


def _claim(debate: Debate, claim: Claim) -> Agenda:
    docket, parts, key = debate.claims[claim.id], _parts(debate, claim), f"{claim.id}/retracted"
    yield Together([_consult(debate, docket.examiner, *part, True)] for part in parts.items())
    if not (fallen := {one: work for one in parts if (work := _retracted(debate, one))}):
        return
    work = next(iter(fallen.values()))
    challenge = Challenge(
        id=f"{claim.id}-retracted",
        target=claim.id,
        check="source",
        ground="retracted",
        text=f"{RETRACTED}: “{work.cited}” {work.note}",
        findings=tuple(one for one in claim.findings if one in fallen),
    )
    yield Decide(key, docket.examiner, challenge)
    kept = [one for one in findings.of_claim(debate, claim) if one.id not in fallen]
    rejects = tuple(quote.id for quote in claim.evidence if quote not in findings.quotes(kept))
    ruling = Ruling(challenge=challenge.id, upheld=True, reason=RETRACTED, rejects=rejects)
    spared = {"spares": tuple(one.id for one in kept)}
    yield Decide(f"{challenge.id}/ruling", REFEREE, ruling.model_copy(update=spared))
    if kept:
        lineage = debate.lineage(claim.id)
        rest = findings.claim_on(debate, f"{lineage[-1].id}.{len(lineage) + 1}", kept)
        own = {"revises": claim.id, "round": claim.round, "examiner": claim.examiner}
        moves = (Response(claim=claim.id, position="revise"), rest.model_copy(update=own))
        yield Decide(f"{key}/rest", docket.author, Several(moves=moves))


def _context(debate: Debate, finding: Finding) -> Agenda:
    yield _consult(debate, REFEREE, finding.id, finding.evidence, False)
    if _retracted(debate, finding.id):
        struck = Amendment(finding=finding.model_copy(update={"retracted": True}), reason=RETRACTED)
        yield Decide(f"{finding.id}/struck", REFEREE, struck)


def _consult(
    debate: Debate, role: str, key: str, quotes: Sequence[Quote], contested: bool
) -> Consult:
    """Who says otherwise is asked only of a `contested` finding, and only of its first quote."""
    opened = debate.open

    async def consult(beyond: Beyond) -> Trace:
        given = (opened.question, opened.outside, opened.rules, opened.as_of)
        each = await asyncio.gather(
            *(beyond.tracer.trace(q, *given, contested and not n) for n, q in enumerate(quotes))
        )
        works = dict.fromkeys(work for found in each for work in found.works)
        warnings = (text for found in each for text in _warnings(quotes[0].document, found))
        return Trace(
            claim=key,
            works=tuple(TracedWork(**asdict(work)) for work in works),
            hits=each[0].hits,
            read=each[0].read,
            warnings=tuple(dict.fromkeys(warnings)),
        )

    return Consult(f"{key}/trace", role, consult)


def _trace(debate: Debate, key: str) -> Trace:
    return debate.move(f"{key}/trace", Trace) or Trace(claim=key)


def _retracted(debate: Debate, key: str) -> TracedWork | None:
    works = _trace(debate, key).works
    return next((work for work in works if work.status == "retracted" and work.relied_on), None)


def _warnings(document: str, found: Tracing) -> Iterator[str]:
    for work in filter(_is_news, found.works):
        verb = "rests on" if work.relied_on else "mentions"
        yield f"A quote from {document} {verb} “{work.cited}”, which {work.note}."
    if found.gaps:
        yield (
            f"A quote from {document} was not fully traced: {'; '.join(found.gaps)}. "
            "That is not a passed check."
        )


def _is_news(work: Traced) -> bool:
    # Most documents are not papers, so a title that no catalogue has says nothing.
    return work.status in ("retracted", "doubted") or (work.is_doi and work.status != "found")
