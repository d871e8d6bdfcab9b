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
# Each kind as it is offered. The capitalised word is the answer.
KINDS: dict[Kind, tuple[str, str]] = {
    "result": ("Report", "a Report of particular events"),
    "theory": ("Theory", "a general Theory"),
    "forecast": ("Forecast", "a particular Forecast"),
    "opinion": ("Opinion", "a personal Opinion"),
}
# A side needs this share of the three answers: a near tie is no evidence for either.
SIDE_SHARE = 0.6
# Two readings must average this much for a side; one alone needs the larger share.
AGREED_SHARE = 0.6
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
    """The referee's side for a claim. Where it is unsure, the quote's screening counts as well.

    Both readings are blind to the author, and their prompts lean opposite ways.
    """
    if not first or not answer.shares or answer.is_sure(answer.word, OVERRULING_SHARE):
        return bearing(answer, options)
    own = answer.shares[options[first.bearing == "against"]]
    agreed = own >= 1 / len(options) and (own + (first.confidence or 1)) / 2 >= AGREED_SHARE
    return first.bearing if agreed else "beside"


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

    kinds = {KINDS[kind][0]: kind for kind in possible_kinds(docket.quote)}
    words = list(kinds)

    def kind(answer: Answer) -> Judgment:
        found = kinds[answer.word]
        return Judgment(claim=claim, aspect="kind", answer=found, confidence=answer.confidence)

    if len(words) == 1:
        yield Decide(f"{claim}/kind", REFEREE, kind(Answer(words[0], None)))
    offered = views.listed([KINDS[kind][1] for kind in kinds.values()])
    view = views.about(debate, docket, Part("kind", {"options": offered}))
    yield Choose(f"{claim}/kind", REFEREE, view, words, kind)
