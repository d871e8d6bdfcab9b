"""Training examples from one debate. A log holds no prompts, so it is replayed to get them."""

from collections.abc import AsyncIterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel

from moot_graph import state
from moot_graph.analysts.projection import node_id
from moot_graph.moves import Turn
from moot_graph.state import Debate, seat
from moot_graph.storage.feedback import Label
from moot_orchestrator.feedback.tuning import hindsight
from moot_orchestrator.llm import recall
from moot_orchestrator.llm.templates import Prompts
from moot_orchestrator.steps import Choose, NextSteps, Study, Write

if TYPE_CHECKING:
    from moot_knowledge.library import Library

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


async def of(
    debate: Debate,
    protocol: NextSteps,
    prompts: Prompts,
    labels: Mapping[str, Sequence[Label]],
    library: "Library | None",
) -> AsyncIterator[Example]:
    """Without `library`, the steps that were shown passages are left out."""

    def marked(key: str) -> Sequence[Label]:
        every = labels.get(debate.id if key == hindsight.BRIEF else node_id(debate, key), ())
        return [label for label in every if not label.model_labelled] or every

    def good(key: str) -> bool | None:
        votes = sum(1 if GOOD & set(label.marks) else -1 for label in marked(key))
        return votes > 0 if votes else None

    async for step, turn in _asked(debate, protocol, prompts, library):
        assert turn.call
        if replies := hindsight.lesson(debate, step, turn, good):
            system, user = prompts.render(step.view)
            deciding = [marked(key)[0] for key in hindsight.items(turn) if good(key) is not None]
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
                    source="review" if deciding else "objection" if objected else "log",
                    model=turn.call.model,
                    model_labelled=all(label.model_labelled for label in deciding),
                ),
            )


async def _asked(
    debate: Debate, protocol: NextSteps, prompts: Prompts, library: "Library | None"
) -> AsyncIterator[tuple[Choose | Write, Turn]]:
    """Less the turns that would now be asked otherwise, as when a document has been removed."""
    first, *rest = debate.turns.values()
    now = state.fold([first])
    for turn in rest:
        if (call := turn.call) and call.reply is not None and not call.recalled:
            step = next((step for step in protocol(now) if step.key == turn.key), None)
            if isinstance(step, Study) and library:
                step = await step.prepare(library)
            if isinstance(step, Choose | Write) and recall.was_asked(call, step, prompts):
                yield step, turn
        now = state.step(now, turn)
