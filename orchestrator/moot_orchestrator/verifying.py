"""The source check: whether a claim's quotes bear its words out."""

from collections.abc import Iterator
from typing import Literal

from moot_graph.moves import Challenge, Cleared, Failure, Judgment, Move, Ruling
from moot_graph.quote import Kind
from moot_graph.state import Debate, Docket
from moot_knowledge.proof.sentence import faults
from moot_orchestrator import referee
from moot_orchestrator.hearing import findings, source_trace
from moot_orchestrator.protocol import Agenda
from moot_orchestrator.referee import REFEREE
from moot_orchestrator.steps import Answer, Choose, Decide, Step

UNSUPPORTED = "its quote does not support it"


def is_verbatim(docket: Docket) -> bool:
    return docket.claim.statement.split() == _quoted(docket).split()


def steps(debate: Debate, docket: Docket, kind: Kind) -> Agenda:
    """For a protocol that sets a claim's side and kind in its own way."""
    yield Decide(
        f"{docket.id}/kind", REFEREE, Judgment(claim=docket.id, aspect="kind", answer=kind)
    )
    yield from support(debate, docket)
    if debate.move(f"{docket.id}/source", Cleared):
        yield from source_trace.steps(debate, [docket.claim])


def support(debate: Debate, docket: Docket, fault: str | None = None) -> Iterator[Step]:
    """`fault` is one that code has found. No model is asked whether a quote supports itself."""
    claim, said, key = docket.id, docket.claim.statement, f"{docket.id}/support"

    def read(answer: Answer) -> Judgment:
        word: Literal["yes", "no"] = "yes" if answer.word == "True" else "no"
        return Judgment(claim=claim, aspect="support", answer=word, confidence=answer.confidence)

    if is_verbatim(docket):
        yield Decide(key, REFEREE, read(Answer("True", None)))
    else:
        yield Choose(key, REFEREE, referee.view(said, _quoted(docket)), referee.OPTIONS, read)
    if not (judged := debate.move(key, Judgment)):
        return  # a role that failed to answer has approved nothing
    if f"{claim}/source" not in debate.turns:
        if not (fault or is_verbatim(docket)):
            fault = "; ".join(faults(said, docket.claim.evidence, known=findings.terms(debate)))
        move: Challenge | Cleared = Cleared(claim=claim, check="source")
        if fault or judged.answer == "no":
            text = fault or UNSUPPORTED
            move = Challenge(
                id=f"{claim}-source", target=claim, check="source", ground="misread", text=text
            )
        yield Decide(f"{claim}/source", docket.examiner, move)
    if raised := debate.move(f"{claim}/source", Challenge):
        rejects = tuple(quote.id for quote in docket.claim.evidence)
        ruling = Ruling(challenge=raised.id, upheld=True, reason=raised.text, rejects=rejects)
        yield Decide(f"{raised.id}/ruling", REFEREE, ruling)


def failed(move: Move) -> bool:
    """What a content filter blocks is only left out."""
    return isinstance(move, Failure) and not move.passage


def _quoted(docket: Docket) -> str:
    return " ".join(quote.text for quote in docket.claim.evidence)
