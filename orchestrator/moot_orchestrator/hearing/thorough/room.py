"""How much one call may be shown, and how much a debate may read, in bytes."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from moot_graph.state import Debate
from moot_orchestrator.hearing import depth
from moot_orchestrator.llm.templates import BYTES_PER_TOKEN

T = TypeVar("T")

REPLY_TOKENS = 8000
INSTRUCTIONS = 9000  # a prompt's own text, with the frame
MARKED_UP = 1.12  # the sentences' numbers and the headings add to a passage
TOKENS_A_BYTE = 0.3  # of a passage as it is read, instructions included
READING_SHARE = 0.4  # of a budget that the user has set. The argument and the memo need the rest
WRITTEN_SHARE = 0.12  # tokens that a reader writes for each that it reads
LEAST = 4000


def for_reply(debate: Debate) -> int:
    """In tokens."""
    return min(REPLY_TOKENS, _context(debate) // 4)


def for_record(debate: Debate) -> int:
    """All that the model's context holds."""
    return max(LEAST, int((_context(debate) - for_reply(debate)) * BYTES_PER_TOKEN) - INSTRUCTIONS)


def for_view(debate: Debate) -> int:
    return min(depth.of(debate).view, for_record(debate))


def holds_whole(debate: Debate, size: int) -> bool:
    return size <= min(depth.of(debate).whole_folder, _affordable(debate))


def for_searches(debate: Debate) -> tuple[int, int]:
    profile = depth.of(debate)
    share = min(1, _affordable(debate) / (profile.first_search + profile.second_search))
    return max(LEAST, int(profile.first_search * share)), int(profile.second_search * share)


def packed(items: Iterable[T], size: Callable[[T], int], room: int, most: int = 0) -> list[list[T]]:
    """In their order, as runs that each fit `room` and have at most `most`, if that is set."""
    runs: list[list[T]] = []
    left = 0
    for item in items:
        if not runs or size(item) > left or len(runs[-1]) == most:
            runs.append([])
            left = room
        runs[-1].append(item)
        left -= size(item)
    return runs


def weight(shown: object) -> int:
    return len(str(shown).encode())


def _context(debate: Debate) -> int:
    assert debate.sitting  # the depth comes from it
    return debate.sitting.context_tokens


def _affordable(debate: Debate) -> float:
    rules, prices = debate.open.rules, debate.sitting.prices if debate.sitting else None
    tokens = [rules.max_prompt_tokens or float("inf")]
    if rules.max_completion_tokens:
        tokens.append(rules.max_completion_tokens / WRITTEN_SHARE)
    if rules.max_cost and prices and (each := prices.prompt + WRITTEN_SHARE * prices.completion):
        tokens.append(rules.max_cost / each * 1e6)
    return READING_SHARE * min(tokens) / TOKENS_A_BYTE
