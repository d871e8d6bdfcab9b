"""The referee's three judgments of every claim: its side, its support and its kind."""

from collections.abc import Iterator
from typing import Literal

from moot_graph.moves import Judgment
from moot_graph.quote import Kind
from moot_graph.state import Debate, Docket
from moot_knowledge.language.kinds import possible_kinds
from moot_orchestrator.hearing import sides, views
from moot_orchestrator.steps import Answer, Choose, Decide, Part, Step

REFEREE = "referee"
YES_NO = ("Yes", "No")
# Not "Theory": a model that starts on "The" would start a sentence with it.
KIND_WORDS: dict[Kind, str] = {
    "result": "Observation",
    "theory": "Reasoning",
    "forecast": "Prediction",
    "opinion": "Sentiment",
}


def steps(debate: Debate, docket: Docket) -> Iterator[Step]:
    claim = docket.id

    def support(answer: Answer) -> Judgment:
        word: Literal["yes", "no"] = "yes" if answer.word == "Yes" else "no"
        return Judgment(claim=claim, aspect="support", answer=word, confidence=answer.confidence)

    view = views.about(debate, docket, Part("support", {}))
    yield Choose(f"{claim}/support", REFEREE, view, YES_NO, support)

    def side(answer: Answer) -> Judgment:
        found = sides.read(debate, docket.quote, answer)
        return Judgment(
            claim=claim, aspect="bearing", answer=found.bearing, confidence=found.strength
        )

    view = views.about(debate, docket, sides.question(debate, "claim"))
    yield Choose(f"{claim}/bearing", REFEREE, view, sides.options(debate), side)

    kinds = {KIND_WORDS[kind]: kind for kind in possible_kinds(docket.quote)}
    words = list(kinds)

    def kind(answer: Answer) -> Judgment:
        found = kinds[answer.word]
        return Judgment(claim=claim, aspect="kind", answer=found, confidence=answer.confidence)

    if len(words) == 1:
        yield Decide(f"{claim}/kind", REFEREE, kind(Answer(words[0], None)))
    view = views.about(debate, docket, Part("kind", {"options": views.listed(words)}))
    yield Choose(f"{claim}/kind", REFEREE, view, words, kind)
