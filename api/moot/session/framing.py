"""A question's frame alone, for a person to edit before it is argued."""

from datetime import date
from pathlib import Path
from typing import Any

from moot.requests.frame_draft import Estimate, FrameDraft
from moot.session.debates import opening_of
from moot.session.home import Home, Watcher, ignore
from moot_graph.errors import BadInput, MootError
from moot_graph.moves import Halt, Shelf
from moot_graph.state import Debate
from moot_orchestrator.hearing import stages
from moot_orchestrator.protocol import Agenda, due


async def frame(
    home: Home,
    question: str,
    *,
    docs: str | Path | None = None,
    collection: str | None = None,
    as_of: date | None = None,
    watch: Watcher = ignore,
    **rules: Any,
) -> FrameDraft:
    """What `debate` would take to be asked. Give it back as `frame=`. No debate is stored."""
    if rules.get("frame"):
        raise BadInput("This gives a frame, and takes none. Give yours to a debate.")
    opening = await opening_of(home, question, docs, collection, "for", as_of, "triad", rules)
    # What a server finds is kept with a debate, and there is none to keep it with.
    setup = opening.setup.model_copy(update={"searches": ()})
    home.engine.models.forget()
    debate = await home.engine.rehearse(
        opening.model_copy(update={"setup": setup}), lambda now: due(now, _agenda(now)), watch
    )
    shelf = debate.move("shelf", Shelf)
    if not (debate.frame and debate.sitting and shelf):
        last = debate.last.move
        causes = [last.cause] if isinstance(last, Halt) else [c for _, c in debate.failures]
        raise MootError(" ".join(["The question could not be framed.", *causes[-1:]]))
    draft = FrameDraft.of(opening.question, debate.frame)
    return draft.model_copy(update={"estimate": Estimate.of(debate.sitting, shelf)})


def _agenda(debate: Debate) -> Agenda:
    yield from stages.sit(debate)
    yield from stages.frame(debate)
