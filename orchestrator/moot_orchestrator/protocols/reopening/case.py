"""The claims that an objection is about, and the sentences that may bear it out."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from moot_graph import state
from moot_graph.moves import Claim, Retrieval
from moot_graph.moves.deliberation import ToolResult
from moot_graph.moves.payload import Hit
from moot_graph.moves.rules import Depth
from moot_graph.quote import Quote
from moot_graph.standing import standing
from moot_graph.state import Debate
from moot_graph.weighing import weigh
from moot_orchestrator.hearing import depth, shelf
from moot_orchestrator.protocol import Agenda
from moot_orchestrator.steps import Look

if TYPE_CHECKING:
    from moot_knowledge.library import Library

CLERK = "referee"


class Reach(NamedTuple):
    given: int  # sentences of the attached document
    found: int  # from the claims' own documents, and as many from the others
    claims: int


REACH: dict[Depth, Reach] = {"quick": Reach(3, 2, 6), "thorough": Reach(400, 12, 24)}


def key(debate: Debate, step: str = "", n: int | None = None) -> str:
    """Of a step in the hearing of its `n`th objection, or of its last."""
    return f"objection/{n or len(debate.objections)}/{step}"


def name(debate: Debate, k: int) -> str:
    """Ends the id of a claim's `k`th challenge in that hearing."""
    return f"objection{len(debate.objections)}.{k}"


def gather(debate: Debate) -> Agenda:
    yield Look(key(debate, "given"), CLERK, partial(_given, debate))
    yield Look(key(debate, "found"), CLERK, partial(_found, debate))


def before(debate: Debate) -> Debate:
    """As it stood when the hearing of its last objection began."""
    first = debate.turns.get(key(debate, "given"))
    return state.fold(list(debate.turns.values())[: first.seq]) if first else debate


def targets(debate: Debate) -> list[Claim]:
    """Those named, then the others from their documents, if the brief still rests on them."""
    objection = debate.objections[-1]
    weighed = {one.claim for one in weigh(debate).findings.values() if one.status == "stands"}
    named, others = list[Claim](), list[Claim]()
    for docket in debate.dockets:
        if docket.id in weighed or standing(debate, docket.id).status == "anchor":
            if any(earlier.id in objection.claims for earlier in debate.lineage(docket.id)):
                named.append(docket.claim)
            elif any(quote.document in objection.about for quote in docket.claim.evidence):
                others.append(docket.claim)
    return [*named, *others][: max(len(named), REACH[depth.name(debate)].claims)]


def hits(debate: Debate, step: str) -> tuple[Hit, ...]:
    return shelf.hits(debate, key(debate, step))


def quotes(debate: Debate) -> list[Quote]:
    """From the objection's own document, then from the others."""
    return [hit.quote for step in ("given", "found") for hit in hits(debate, step)]


def read_in_part(debate: Debate) -> int | None:
    """How many sentences of the attached document were read, if it may have more."""
    read, reach = len(hits(debate, "given")), REACH[depth.name(debate)]
    return read if read == reach.given else None


async def _given(debate: Debate, library: "Library") -> Retrieval:
    objection, most = debate.objections[-1], REACH[depth.name(debate)].given
    own = replace(library.asked(objection.text), documents=list(objection.documents))
    texts = [objection.text, *(claim.statement for claim in targets(debate))]
    scored = [hit for text in texts if own.documents for hit in await own.nearest(text, most)]
    # A large model reads for itself what bears on the question.
    floor = debate.open.rules.relevance_floor if depth.name(debate) == "quick" else -1
    found = _best((hit for hit in scored if hit.score >= floor), most)
    return Retrieval(purpose="objection", query=objection.text, hits=found)


async def _found(debate: Debate, library: "Library") -> Retrieval:
    objection, most = debate.objections[-1], REACH[depth.name(debate)].found
    cited = [quote for claim in targets(debate) for quote in claim.evidence]
    own = list(dict.fromkeys(quote.document_id for quote in cited))
    results = [result.document for result in debate.moves(ToolResult) if result.document]
    reached = dict.fromkeys([*library.documents, *results])
    others = [one for one in reached if one not in (*own, *objection.documents)]

    async def search(documents: Sequence[str], known: Sequence[Quote]) -> list[Hit]:
        reach = replace(library.asked(objection.text), documents=list(documents))
        k = most + len(known)
        near = (
            await reach.evidence(objection.text, "for", debate.open.focus, k) if documents else ()
        )
        return [hit for hit in near if all(hit.quote.id != one.id for one in known)][:most]

    found = (*await search(own, cited), *await search(others, ()))
    return Retrieval(purpose="objection", query=objection.text, hits=found)


def _best(scored: Iterable[Hit], most: int) -> tuple[Hit, ...]:
    best = {hit.quote.id: hit for hit in sorted(scored, key=lambda hit: hit.score)}
    return tuple(sorted(best.values(), key=lambda hit: (-hit.score, hit.quote.id))[:most])
