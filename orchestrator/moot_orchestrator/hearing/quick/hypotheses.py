"""What each issue's sentences are held against. A frame from elsewhere is taken apart here."""

from moot_graph.moves.frame import Issue
from moot_graph.moves.notes import Hypothesis, Sketch
from moot_graph.state import Debate
from moot_graph.weighing import frame_of
from moot_orchestrator.hearing.quick import framing, words
from moot_orchestrator.protocol import Agenda

SIDES = ("For", "Against")


def steps(debate: Debate) -> Agenda:
    frame = frame_of(debate)
    for issue in frame.issues:
        if _sketched(debate, issue):
            continue
        key = f"frame/{issue.id}"
        yield framing.sketching(debate, key, "fact", issue.text)
        if sketch := debate.move(key, Sketch):
            slots = {"motion": frame.motion, "statement": sketch.statements[0]}
            yield words.ask(f"{key}/side", "side", SIDES, issue.id, **slots)


def of(debate: Debate, issue: Issue) -> Hypothesis | None:
    """None where the model failed to make one."""
    if known := _sketched(debate, issue):
        return known
    sketch, side = (
        debate.move(f"frame/{issue.id}", Sketch),
        words.said(debate, f"frame/{issue.id}/side"),
    )
    if not (sketch and side):
        return None
    return sketch.hypotheses[0].model_copy(update={"side": side.lower()})


def on_effects(debate: Debate) -> tuple[Issue, Hypothesis] | None:
    """The issue of what else the subject does, where the frame has one."""
    each = ((issue, of(debate, issue)) for issue in frame_of(debate).issues)
    return next(((issue, one) for issue, one in each if one and one.effects), None)


def subject(debate: Debate) -> str:
    sketch = debate.move(framing.SKETCH, Sketch)
    return sketch.subject if sketch else ""


def _sketched(debate: Debate, issue: Issue) -> Hypothesis | None:
    frame, sketch = frame_of(debate), debate.move(framing.SKETCH, Sketch)
    if frame.options or frame.genre == "open":
        return Hypothesis(issue=issue.text)
    known = framing.hypotheses(debate, sketch) if sketch else ()
    return next((one for one in known if one.issue == issue.text), None)
