"""What a debate's model calls cost: by the user's own prices, or else by each model's."""

from collections.abc import Iterable

from moot_graph.moves import Call, Turn, Usage
from moot_graph.state import Debate


def currency(debate: Debate) -> str:
    return debate.open.prices.currency if debate.open.prices else "USD"


def amount(debate: Debate, turns: Iterable[Turn] | None = None) -> float:
    """Of `turns`, or of them all. Calls without a price are left out."""
    calls = _paid(debate.turns.values() if turns is None else turns)
    if prices := debate.open.prices:
        return prices.of(Usage.total(call.usage for call in calls))
    return round(sum(call.dollars or 0 for call in calls), 8)


def unpriced(debate: Debate) -> list[str]:
    """The models whose calls have no price."""
    calls = [] if debate.open.prices else _paid(debate.turns.values())
    return sorted({call.model for call in calls if call.dollars is None})


def _paid(turns: Iterable[Turn]) -> list[Call]:
    return [turn.call for turn in turns if turn.call and turn.call.usage.calls]
