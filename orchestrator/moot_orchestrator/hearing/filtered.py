"""Passages that a provider's content filter would not let a model read."""

from collections.abc import Iterable, Iterator

from moot_graph.moves import Failure, Move
from moot_graph.quote import Quote
from moot_graph.state import Debate
from moot_knowledge.passages import Passage


def passage(move: Move) -> Quote | None:
    return move.passage if isinstance(move, Failure) else None


def passages(debate: Debate) -> dict[str, Quote]:
    """By their text."""
    found = (passage(turn.move) for turn in debate.turns.values())
    return {quote.text: quote for quote in found if quote}


def readable(debate: Debate, given: Iterable[Passage]) -> list[Passage]:
    """A passage that was blocked once would take every later call that shows it down too."""
    blocked = passages(debate)
    return [one for one in given if not any(quote.text in blocked for quote in one.quotes)]


def warnings(debate: Debate) -> Iterator[str]:
    for quote in sorted(passages(debate).values(), key=lambda quote: quote.id):
        yield (
            f"A provider's content filter blocked a passage of {quote.document}, so it was not "
            f"weighed: “{' '.join(quote.text.split())}”"
        )
