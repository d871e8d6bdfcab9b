"""Earlier debates' anchors that bear on this question, for each side to claim first."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from moot_graph.analysts.projection import node_parts
from moot_graph.moves import Prior, Priors
from moot_graph.state import PROPONENT, SKEPTIC, Debate
from moot_graph.storage.hash_chain import Newer
from moot_graph.storage.log import Damaged, Log
from moot_knowledge.proof import wording
from moot_orchestrator.hearing import opening, views
from moot_orchestrator.hearing.motion import Motion
from moot_orchestrator.llm import recall
from moot_orchestrator.steps import Look, Step

if TYPE_CHECKING:
    from moot_knowledge.library import Library


def steps(debate: Debate) -> Iterator[Step]:
    """A new version of a debate has its parent's claims instead."""
    if debate.open.rules.priors and not debate.open.parent and not debate.rounds:
        yield Look("priors", "referee", partial(find, debate))


async def find(debate: Debate, library: "Library") -> Priors:
    rules, case, floor = debate.open.rules, opening.case(debate), opening.floor(debate)
    library = await library.with_priors(rules)
    found = {h.quote.id for r in (PROPONENT, SKEPTIC) for h in opening.candidates(debate, r)}
    motion = Motion.of(debate)
    # A prior goes ahead of fresh sentences, so being barely on the subject is not enough.
    settled = {
        hit.quote.id: row
        for hit, row in await library.anchored(case.question, floor, in_full=True)
        if hit.score >= rules.relevance_floor or hit.quote.id in found
        if not motion.unmentioned(hit.quote.text, case.subject)
    }
    if not settled:
        return Priors(priors=())
    # Each side keeps a round for what no debate has heard.
    most, priors = max(1, rules.rounds // 2 - 1), []
    # What holds in general may join the question's own evidence, but not stand in for it.
    for side, hits in (await library.settled(case, floor, most, settled, bool(found))).items():
        for hit in hits:
            row = settled[hit.quote.id]
            try:
                earlier = await Log(library.store).read(row["debate"])
            except (Damaged, Newer):
                continue  # the sentence can still be argued afresh
            prior = recall.prior(earlier, node_parts(row["claim"])[1], side, hit)
            priors.append(_reworded(debate, prior))
    return Priors(priors=tuple(priors))


def _reworded(debate: Debate, prior: Prior) -> Prior:
    """A claim may borrow its own question's words, which are no longer at hand."""
    quote, question = prior.hit.quote, debate.open.question
    if any(wording.flaws(prior.statement, quote, question, views.vocabulary(debate))):
        return prior.model_copy(update={"statement": " ".join(quote.text.split())})
    return prior
