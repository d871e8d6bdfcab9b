"""Training examples from one debate. A log holds no prompts, so it is replayed to get them."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from pydantic import BaseModel

from moot_graph import state
from moot_graph.analysts.projection import node_id
from moot_graph.moves import Challenge, Claim, Cleared, Conclusion, Ruling, Turn
from moot_graph.state import Debate, Dispute, seat
from moot_graph.storage.feedback import Label
from moot_orchestrator.llm import recall
from moot_orchestrator.llm.templates import Prompts
from moot_orchestrator.steps import Answer, Choose, NextSteps, Write

GOOD = {"sound", "precise", "usable"}


class Origin(BaseModel, frozen=True):
    debate: str
    turn: int
    source: Literal["log", "review", "objection"]
    model: str
    model_labelled: bool  # False only where a person's label decided the answer


class Example(BaseModel, frozen=True):
    """With a `worse` reply, it is also a preference."""

    role: str
    step: str
    system: str
    user: str
    reply: str
    worse: str | None = None
    options: Sequence[str] | None = None
    json_schema: dict[str, Any] | None = None
    origin: Origin


def of(
    debate: Debate, protocol: NextSteps, prompts: Prompts, labels: Mapping[str, Sequence[Label]]
) -> Iterator[Example]:
    for step, turn in _asked(debate, protocol, prompts):
        assert turn.call
        marked = labels.get(_item(debate, turn), ())
        marked = [label for label in marked if not label.model_labelled] or marked
        votes = sum(1 if GOOD & set(label.marks) else -1 for label in marked)
        if replies := _replies(debate, step, turn, votes > 0 if votes else None):
            system, user = prompts.render(step.view)
            objected = debate.objections and "objection" in turn.key
            yield Example(
                role=seat(turn.role)[0],
                step=step.view.prompt,
                system=system,
                user=user,
                reply=replies[0],
                worse=replies[1],
                options=step.options if isinstance(step, Choose) else None,
                json_schema=step.schema.model_json_schema() if isinstance(step, Write) else None,
                origin=Origin(
                    debate=debate.id,
                    turn=turn.seq,
                    source="review" if votes else "objection" if objected else "log",
                    model=turn.call.model,
                    model_labelled=not votes or marked[0].model_labelled,
                ),
            )


def _asked(
    debate: Debate, protocol: NextSteps, prompts: Prompts
) -> Iterator[tuple[Choose | Write, Turn]]:
    """Less the turns that a later version of the protocol would ask otherwise."""
    first, *rest = debate.turns.values()
    now = state.fold([first])
    for turn in rest:
        if (call := turn.call) and call.reply is not None and not call.recalled:
            step = next((step for step in protocol(now) if step.key == turn.key), None)
            if isinstance(step, Choose | Write) and recall.was_asked(call, step, prompts):
                yield step, turn
        now = state.step(now, turn)


def _item(debate: Debate, turn: Turn) -> str:
    match turn.move:
        case Claim(id=key) | Challenge(id=key) | Ruling(challenge=key):
            return node_id(debate, key)
        case Conclusion():
            return debate.id
    return ""


def _dispute(debate: Debate, key: str) -> Dispute:
    return next(d for docket in debate.dockets for d in docket.disputes if d.challenge.id == key)


def _told(ruling: Ruling | None) -> bool:
    return bool(ruling and (ruling.upheld or ruling.caveat))


def _replies(
    debate: Debate, step: Choose | Write, turn: Turn, good: bool | None
) -> tuple[str, str | None] | None:
    """The reply to learn and one to avoid. `good` is what its reviewers made of the move."""
    said, move = turn.call.reply or "" if turn.call else "", turn.move
    others = (
        {w: step.read(Answer(w, None)) for w in step.options} if isinstance(step, Choose) else {}
    )
    match move:
        case Challenge():
            passing = next((w for w, other in others.items() if isinstance(other, Cleared)), None)
            right = _told(_dispute(debate, move.id).ruling) if good is None else good
            return (said, passing) if right else (passing, said) if passing else None
        case Ruling() if good is not None:
            fitting = {_told(o) == good: w for w, o in others.items() if isinstance(o, Ruling)}
            return (fitting[True], fitting.get(False)) if True in fitting else None
        case Claim() if good is False or debate.claims[move.id].upheld:
            return None
        case Claim(draft_fault=str()):
            fields = json.loads(said)
            mended = fields | {"claim" if "claim" in fields else "finding": move.statement}
            return json.dumps(mended, ensure_ascii=False, separators=(",", ":")), said
    return None if good is False else (said, None)
