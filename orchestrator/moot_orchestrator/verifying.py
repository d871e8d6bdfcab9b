"""The source check, for a protocol that sets a claim's side and kind in its own way."""

from collections.abc import Sequence

from moot_graph.moves import Challenge, Cleared, Judgment
from moot_graph.quote import Kind
from moot_graph.state import Debate, Docket
from moot_knowledge.proof.wording import Flaw
from moot_orchestrator.hearing import examination, judgments, rulings, source_trace
from moot_orchestrator.protocol import Agenda
from moot_orchestrator.referee import REFEREE
from moot_orchestrator.steps import Answer, Decide


def is_verbatim(docket: Docket) -> bool:
    return docket.claim.statement.split() == docket.quote.text.split()


def steps(debate: Debate, docket: Docket, kind: Kind, flaws: Sequence[Flaw] = ()) -> Agenda:
    """`flaws` are what code has found. No model is asked whether a quote supports itself."""
    claim, support = docket.id, judgments.support(debate, docket)
    if is_verbatim(docket):
        yield Decide(support.key, REFEREE, support.read(Answer("Yes", None)))
    yield support
    yield Decide(f"{claim}/kind", REFEREE, Judgment(claim=claim, aspect="kind", answer=kind))
    if docket.answer("support") == "no":
        flaws = [*flaws, Flaw("unsupported", "its quote does not support it")]
    move: Challenge | Cleared = Cleared(claim=claim, check="source")
    if flaws:
        move = examination.challenge(docket, "source", "source", flaws[0].ground, str(flaws[0]))
    yield from rulings.heard(debate, docket, [Decide(f"{claim}/source", docket.examiner, move)])
    if not flaws:
        yield from source_trace.steps(debate, [docket.claim])
