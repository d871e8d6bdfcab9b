"""How far a debate has come, and how many calls it should still have to wait for."""

from statistics import median

from moot_graph.moves import Shelf
from moot_graph.state import Debate
from moot_orchestrator.hearing.memo import KEY

IN_A_ROW = 12  # calls that wait for each other, however many a server takes at once
RECENT = 5  # calls that set the pace
ROUNDING = 0.002  # of a call's seconds


def stage(debate: Debate) -> str:
    if any(key.startswith(KEY) for key in debate.turns):
        return "Writing"
    if debate.claims:
        return "Arguing"
    return "Reading" if debate.frame else "Framing"


def in_a_row(debate: Debate) -> int:
    """The longest run of calls of which each began after the one before it was stored."""
    count, free = 0, 0.0
    for turn in debate.turns.values():
        if turn.call and turn.call.usage.calls:
            end = turn.time.timestamp()
            if end - turn.call.usage.seconds + ROUNDING >= free:
                count, free = count + 1, end
    return count


def still_in_a_row(debate: Debate, slots: int) -> float:
    """With `slots` calls at once. It is 0 once the debate has outrun what was expected."""
    shelf = debate.move("shelf", Shelf)
    expected = shelf.expected.calls if shelf else 0
    waits = min(IN_A_ROW, expected) - in_a_row(debate)
    return max(0, waits, (expected - debate.usage.calls) / slots)


def one_by_one(debate: Debate) -> float:
    """Seconds left on a server that takes one call at a time.

    Its first calls read long prompts that later ones find cached, so they set no pace for a call.
    """
    shelf, done = debate.move("shelf", Shelf), debate.usage
    calls = [t.call.usage for t in debate.turns.values() if t.call and t.call.usage.calls]
    if not (shelf and calls):
        return 0
    left = median(one.seconds for one in calls[-RECENT:]) * (shelf.expected.calls - done.calls)
    if 0 < done.prompt_tokens < shelf.expected.prompt_tokens / 2:
        left = min(left, done.seconds * (shelf.expected.prompt_tokens / done.prompt_tokens - 1))
    return max(0, left)
