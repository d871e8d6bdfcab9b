"""The sentences near this question on which earlier debates have anchored. They are read first."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from moot_graph.analysts.projection import node_parts
from moot_graph.moves import Call, Prior, Priors
from moot_graph.moves.payload import Hit
from moot_graph.moves.rules import Depth
from moot_graph.state import Debate
from moot_graph.storage.hash_chain import Newer
from moot_graph.storage.log import Damaged, Log
from moot_graph.storage.store import Row
from moot_orchestrator.llm import recall
from moot_orchestrator.steps import Look, Step

if TYPE_CHECKING:
    from moot_knowledge.library import Library

# Few enough that most of what a small model reads has not been heard before.
MOST: dict[Depth, int] = {"quick": 4, "thorough": 100}


def steps(debate: Debate) -> Iterator[Step]:
    """A new version of a debate has its parent's claims instead."""
    if debate.open.rules.priors and not debate.open.parent:
        yield Look("priors", "referee", partial(find, debate))


async def find(debate: Debate, library: "Library") -> Priors:
    """Nearness only offers a sentence. Whether it bears on this question is for its reader."""
    rules, near = debate.open.rules, list[tuple[Hit, Row]]()
    library = await library.with_priors(rules)
    issues = debate.frame.issues if debate.frame else ()
    for text in (debate.open.question, *(issue.text for issue in issues)):
        near += await library.anchored(text, rules.relevance_floor, in_full=True)
    best: dict[str, tuple[Hit, Row]] = {}
    for hit, row in sorted(near, key=lambda pair: (-pair[0].score, pair[0].quote.id)):
        best.setdefault(hit.quote.id, (hit, row))
    taken = list(best.values())[: MOST[debate.sitting.depth if debate.sitting else "quick"]]
    earlier: dict[str, Debate] = {}
    for key in dict.fromkeys(row["debate"] for _, row in taken):
        with suppress(Damaged, Newer):  # its sentences can still be argued afresh
            earlier[key] = await Log(library.store).read(key)
    priors, known = list[Prior](), list[Call]()
    for hit, row in taken:
        if other := earlier.get(row["debate"]):
            claim = node_parts(row["claim"])[1]
            prior = recall.prior(other, claim, other.claims[claim].side or "for", hit)
            # One reply may have examined many claims, and is logged once.
            calls = tuple(call for call in prior.calls if call not in known)
            known += calls
            priors.append(prior.model_copy(update={"calls": calls}))
    return Priors(priors=tuple(priors))
