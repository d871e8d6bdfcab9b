"""The source check, for a protocol that sets a claim's side and kind in its own way."""

from collections.abc import Iterator, Sequence
from typing import Literal

from moot_graph.moves import Challenge, Cleared, Judgment
from moot_graph.quote import Kind
from moot_graph.state import Debate, Docket
from moot_knowledge.proof.wording import Flaw
from moot_orchestrator.hearing import examination, rulings, source_trace, views
from moot_orchestrator.hearing.judgments import REFEREE, YES_NO
from moot_orchestrator.steps import Answer, Choose, Decide, Part, Step


def is_verbatim(docket: Docket) -> bool:
    return docket.claim.statement.split() == docket.quote.text.split()


def steps(debate: Debate, docket: Docket, kind: Kind, flaws: Sequence[Flaw] = ()) -> Iterator[Step]:
    """`flaws` are what code has found. No model is asked whether a quote supports itself."""
    claim = docket.id

    def support(answer: Answer) -> Judgment:
        word: Literal["yes", "no"] = "yes" if answer.word == "Yes" else "no"
        return Judgment(claim=claim, aspect="support", answer=word, confidence=answer.confidence)

    if is_verbatim(docket):
        yield Decide(f"{claim}/support", REFEREE, support(Answer("Yes", None)))
    view = views.about(debate, docket, Part("support", {}))
    yield Choose(f"{claim}/support", REFEREE, view, YES_NO, support)
    yield Decide(f"{claim}/kind", REFEREE, Judgment(claim=claim, aspect="kind", answer=kind))
    if docket.answer("support") == "no":
        flaws = [*flaws, Flaw("unsupported", "its quote does not support it")]
    move: Challenge | Cleared = Cleared(claim=claim, check="source")
    if flaws:
        move = examination.challenge(docket, "source", "source", flaws[0].ground, str(flaws[0]))
    yield from rulings.heard(debate, docket, [Decide(f"{claim}/source", docket.examiner, move)])
    if not flaws:
        yield from rulings.heard(debate, docket, source_trace.steps(debate, docket))
