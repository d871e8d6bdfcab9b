"""What an examiner must be given with a claim, whatever its own search finds."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from moot_graph.moves import Claim
from moot_graph.moves.corrections import Precedent, Triage
from moot_graph.moves.rules import Depth
from moot_graph.quote import Quote
from moot_graph.state import Debate
from moot_knowledge.models import heads
from moot_orchestrator.hearing import depth, source_trace
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.steps import Look

if TYPE_CHECKING:
    from moot_knowledge.library import Library

# Outside sentences for one claim. At the quick depth each costs a call.
OUTSIDE: dict[Depth, int] = {"quick": 1, "thorough": 4}
LIKELY = 0.5


def steps(debate: Debate, claims: Sequence[Claim]) -> Agenda:
    yield from source_trace.steps(debate, claims)
    if debate.open.heads:
        yield Together(
            [Look(f"{claim.id}/triage", debate.claims[claim.id].examiner, partial(_triage, claim))]
            for claim in source_trace.left(debate, claims)
        )


def against(debate: Debate, claim: Claim) -> list[Quote]:
    """What has told against its sentences in earlier debates, then what outside sources say."""
    cited = {quote.text for quote in claim.evidence}
    found = [one.quote for one in precedents(debate, claim)]
    found += [p.objection for p in debate.priors if p.objection and p.hit.quote.text in cited]
    outside = source_trace.objections(debate, claim)[: OUTSIDE[depth.name(debate)]]
    found += [hit.quote for hit in outside]
    return list({quote.text: quote for quote in found if quote.text not in cited}.values())


def precedents(debate: Debate, claim: Claim) -> list[Precedent]:
    """Readers' objections to its sentences that were upheld in related debates."""
    cited = {quote.text for quote in claim.evidence}
    return [one for one in debate.open.precedents if one.against.text in cited]


def likely_checks(debate: Debate, claim: Claim) -> list[str]:
    """Those that reviewers' labels expect to tell against it."""
    triage = debate.move(f"{claim.id}/triage", Triage)
    chances = triage.chances if triage else {}
    return [check for check in debate.open.checks if chances.get(check, 0) >= LIKELY]


async def _triage(claim: Claim, library: "Library") -> Triage:
    [vector] = await library.embed([claim.statement])
    used = await heads.in_use(library.store, library.embedder)
    return Triage(claim=claim.id, chances={head.name: heads.chance(head, vector) for head in used})
