"""The steps in which the referee judges a claim: its support, its side and its kind."""

from collections.abc import Iterator
from typing import Literal

from moot_graph.moves import Judgment
from moot_graph.quote import Kind
from moot_graph.state import Debate, Docket
from moot_knowledge.language.kinds import possible_kinds
from moot_orchestrator import referee
from moot_orchestrator.hearing import views
from moot_orchestrator.referee import REFEREE, YES_NO
from moot_orchestrator.steps import Answer, Choose, Decide, Step

# Not "Theory": a model that starts on "The" would start a sentence with it.
KIND_WORDS: dict[Kind, str] = {
    "result": "Observation",
    "theory": "Reasoning",
    "forecast": "Prediction",
    "opinion": "Sentiment",
}


def steps(debate: Debate, docket: Docket) -> Iterator[Step]:
    claim = docket.id
    yield support(debate, docket)

    def side(answer: Answer) -> Judgment:
        bearing, strength = referee.side(debate, docket.quote, answer)
        return Judgment(claim=claim, aspect="bearing", answer=bearing, confidence=strength)

    view = views.about(debate, docket, "hearing/bearing", **referee.side_slots(debate))
    yield Choose(f"{claim}/bearing", REFEREE, view, referee.side_words(debate), side)

    kinds = {KIND_WORDS[kind]: kind for kind in possible_kinds(docket.quote)}
    words = list(kinds)

    def kind(answer: Answer) -> Judgment:
        found = kinds[answer.word]
        return Judgment(claim=claim, aspect="kind", answer=found, confidence=answer.confidence)

    if len(words) == 1:
        yield Decide(f"{claim}/kind", REFEREE, kind(Answer(words[0], None)))
    view = views.about(debate, docket, "hearing/kind", options=views.listed(words))
    yield Choose(f"{claim}/kind", REFEREE, view, words, kind)


def support(debate: Debate, docket: Docket) -> Choose:
    def read(answer: Answer) -> Judgment:
        word: Literal["yes", "no"] = "yes" if answer.word == "Yes" else "no"
        sure = answer.confidence
        return Judgment(claim=docket.id, aspect="support", answer=word, confidence=sure)

    view = views.about(debate, docket, "hearing/support")
    return Choose(f"{docket.id}/support", REFEREE, view, YES_NO, read)
