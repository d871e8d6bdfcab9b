"""The referee's three judgments of every claim: its side, its support and its kind."""

from collections.abc import Iterator, Sequence
from typing import Literal

from moot_graph.moves import Judgment, Screening, Side
from moot_graph.quote import Kind
from moot_graph.state import Debate, Docket
from moot_knowledge.kinds import possible_kinds
from moot_orchestrator.steps import Answer, Choose, Decide, Part, Step
from moot_orchestrator.triad import views
from moot_orchestrator.triad.motion import Motion

REFEREE = "referee"
YES_NO = ("Yes", "No")
BEARING_OPTIONS = {"policy": ("Benefit", "Drawback", "Neither"), "fact": ("Yes", "No", "Unknown")}
# Not "Theory": a model that starts on "The" would start a sentence with it.
KIND_WORDS: dict[Kind, str] = {
    "result": "Observation",
    "theory": "Reasoning",
    "forecast": "Prediction",
    "opinion": "Sentiment",
}
# A side needs this share of the three answers: a near tie is no evidence for either.
SIDE_SHARE = 0.65
# What the referee needs to give a claim the side that its quote was not read as.
OVERRULING_SHARE = 0.95


def bearing(answer: Answer, options: Sequence[str]) -> Side | Literal["beside"]:
    """`options` are the words for one side, the other and neither, in that order."""
    if answer.is_sure(options[0], SIDE_SHARE):
        return "for"
    return "against" if answer.is_sure(options[1], SIDE_SHARE) else "beside"


def _first_reading(debate: Debate, docket: Docket) -> Screening | None:
    readings = (t.move for t in debate.turns.values() if isinstance(t.move, Screening))
    return next((r for r in readings if r.quote == docket.quote.id), None)


def _confirmed(
    answer: Answer, options: Sequence[str], first: Screening | None
) -> Side | Literal["beside"]:
    """The referee's side for a claim. Unless it is sure, the quote's screening must agree.

    Both readings are blind to the author, and their prompts lean opposite ways.
    """
    side = bearing(answer, options)
    agreed = first is None or first.bearing == side
    return side if agreed or answer.is_sure(answer.word, OVERRULING_SHARE) else "beside"


def steps(debate: Debate, docket: Docket) -> Iterator[Step]:
    claim, motion = docket.id, Motion.of(debate)

    def support(answer: Answer) -> Judgment:
        word: Literal["yes", "no"] = "yes" if answer.word == "Yes" else "no"
        return Judgment(claim=claim, aspect="support", answer=word, confidence=answer.confidence)

    view = views.about(debate, docket, Part("support", {}))
    yield Choose(f"{claim}/support", REFEREE, view, YES_NO, support)

    sides = BEARING_OPTIONS[motion.genre]

    def side(answer: Answer) -> Judgment:
        found = _confirmed(answer, sides, _first_reading(debate, docket))
        return Judgment(claim=claim, aspect="bearing", answer=found, confidence=answer.confidence)

    view = views.about(debate, docket, Part(f"bearing_{motion.genre}", {"motion": motion.text}))
    yield Choose(f"{claim}/bearing", REFEREE, view, sides, side)

    kinds = {KIND_WORDS[kind]: kind for kind in possible_kinds(docket.quote)}
    words = list(kinds)

    def kind(answer: Answer) -> Judgment:
        found = kinds[answer.word]
        return Judgment(claim=claim, aspect="kind", answer=found, confidence=answer.confidence)

    if len(words) == 1:
        yield Decide(f"{claim}/kind", REFEREE, kind(Answer(words[0], None)))
    view = views.about(debate, docket, Part("kind", {"options": views.listed(words)}))
    yield Choose(f"{claim}/kind", REFEREE, view, words, kind)
