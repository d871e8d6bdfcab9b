"""What a new version of a debate takes over from its parent."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from moot_graph.analysts.projection import node_parts
from moot_graph.moves import Prior
from moot_graph.moves.frame import Frame
from moot_graph.moves.payload import Hit
from moot_graph.overturning import overturned
from moot_graph.quote import Quote
from moot_graph.state import Debate, Docket
from moot_graph.storage.log import Log
from moot_orchestrator.hearing import depth, findings
from moot_orchestrator.llm import recall
from moot_orchestrator.report.brief import Cause

if TYPE_CHECKING:
    from moot_knowledge.library import Library


async def inherit(parent: Debate, causes: Sequence[Cause], library: "Library") -> dict[str, Any]:
    """Fields of its opening: the sentences to read first, and the replies that need no new call.

    A claim that a later debate has overturned is examined afresh, and faces what felled it there.
    """
    library = await library.with_priors(parent.open.rules)
    felled = {p.hit.quote.text: p.objection for p in parent.priors if p.objection}
    for later in dict.fromkeys(node_parts(cause.by)[0] for cause in causes if cause.by):
        fallen = overturned(await Log(library.store).read(later)).values()
        felled |= {one.quote.text: one.by for one in fallen if one.by}
    priors: dict[str, Prior] = {}
    for docket, cited in _cited(parent):
        if quote := await library.today(cited):
            side = docket.side or parent.side_of(docket.author)
            prior = recall.prior(parent, docket.id, side, Hit(quote=quote, score=1))
            objection = felled.get(cited.text)
            own = {"objection": objection and await library.today(objection), "calls": ()}
            priors[quote.id] = prior.model_copy(update=own)
    doubted = (node_parts(cause.claim)[1] for cause in causes if cause.by)
    again = {turn.key for claim in doubted for turn in parent.examination(claim)}
    return {
        "priors": tuple(priors.values()),
        "calls": recall.calls(turn for turn in parent.turns.values() if turn.key not in again),
        "frame": _frame(parent),
    }


def _cited(parent: Debate) -> Iterator[tuple[Docket, Quote]]:
    """Each finding's first quote, under each claim that rested on it."""
    for docket in parent.dockets:
        own = findings.of_claim(parent, docket.claim)
        yield from ((docket, quote) for quote in [one.evidence[0] for one in own] or [docket.quote])


def _frame(parent: Debate) -> Frame | None:
    """Every thorough prompt has the frame in it, so a new one would have everything read again."""
    frames = (turn.move for turn in parent.turns.values() if isinstance(turn.move, Frame))
    return next(frames, None) if depth.name(parent) == "thorough" else None
