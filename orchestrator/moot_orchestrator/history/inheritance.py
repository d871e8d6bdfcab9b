"""What a new version of a debate takes over from its parent."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from moot_graph.analysts.projection import node_parts
from moot_graph.moves import Call, Prior, Retrieval
from moot_graph.moves.payload import Hit
from moot_graph.standing import overturning
from moot_graph.state import Debate, Docket
from moot_graph.storage.log import Log
from moot_orchestrator.llm import recall
from moot_orchestrator.report.brief import Cause

if TYPE_CHECKING:
    from moot_knowledge.library import Library


async def inherit(
    parent: Debate, causes: Sequence[Cause], library: "Library"
) -> tuple[tuple[Prior, ...], tuple[Call, ...]]:
    """The claims whose sentences are still there, and the replies that need no new call.

    `overturned` gives, for a claim, the later one that fell on the same sentence. Such a claim is
    examined afresh, and must face what felled the other.
    """
    overturned = {node_parts(cause.claim)[1]: cause.by for cause in causes if cause.by}
    library, priors = await library.with_priors(parent.open.rules), []
    for docket in parent.claims.values():
        if quote := await library.today(docket.quote):
            hit = _hit(parent, docket).model_copy(update={"quote": quote})
            prior = recall.prior(parent, docket.id, parent.side_of(docket.author), hit)
            objection = docket.claim.prior.objection if docket.claim.prior else None
            if docket.id in overturned:
                debate, claim = node_parts(overturned[docket.id])
                later = await Log(library.store).read(debate)
                challenge = overturning(later, later.claims[claim])
                objection = challenge.quote if challenge else None
            objection = objection and await library.today(objection)
            priors.append(prior.model_copy(update={"objection": objection, "calls": ()}))
    doubted = {turn.key for claim in overturned for turn in parent.examination(claim)}
    return tuple(priors), recall.calls(t for t in parent.turns.values() if t.key not in doubted)


def _hit(parent: Debate, docket: Docket) -> Hit:
    """As its author found it, with the entailment model's reading."""
    if docket.claim.prior:
        return docket.claim.prior.hit
    searches = (turn.move for turn in parent.turns.values() if isinstance(turn.move, Retrieval))
    hits = (hit for s in searches if s.purpose in ("for", "against") for hit in s.hits)
    return next((h for h in hits if h.quote == docket.quote), Hit(quote=docket.quote, score=0))
