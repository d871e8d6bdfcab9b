"""One word from a small model, logged as a note."""

from collections.abc import Sequence

from moot_graph.moves.notes import Note
from moot_graph.quote import Quote
from moot_graph.state import Debate
from moot_orchestrator.hearing.findings import flat
from moot_orchestrator.referee import REFEREE
from moot_orchestrator.steps import Answer, Choose, View

EFFECTS = ("Good", "Bad", "Nothing", "Unrelated")


def ask(
    key: str,
    aspect: str,
    options: Sequence[str],
    on: Quote | str,
    role: str = REFEREE,
    /,
    **slots: object,
) -> Choose:
    """`aspect` names the prompt."""
    passage, name = (on, on.document) if isinstance(on, Quote) else (None, on)

    def read(answer: Answer) -> Note:
        return Note(on=name, aspect=aspect, answer=answer.word, confidence=answer.confidence)

    return Choose(key, role, View(f"quick/{aspect}", slots), options, read, passage)


def said(debate: Debate, key: str) -> str | None:
    """None where the model failed to answer."""
    note = debate.move(key, Note)
    return note.answer if note else None


def chance(debate: Debate, key: str) -> float:
    """Of the word that was said. It counts as sure where the server gives none."""
    note = debate.move(key, Note)
    return (note.confidence or 1) if note else 0


def shown(quotes: Sequence[Quote]) -> str:
    """A table's rows mean little without its caption."""
    return flat(" ".join([quotes[0].caption, *(quote.text for quote in quotes)]))
