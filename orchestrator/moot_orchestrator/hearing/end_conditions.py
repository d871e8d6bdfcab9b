"""What ends a debate before its agenda does."""

from collections.abc import Iterator

from moot_graph import cost
from moot_graph.moves import Turn, Usage
from moot_graph.state import Debate
from moot_orchestrator.hearing import depth, memo, shelf

# Of a budget that the user has set. The rest is for the calls under way, and for the memo.
HEARING_SHARE = 0.75
COST = "the cost budget"
REOPENED = "the hearing of an objection"
FLOOR = "the relevance floor"
UNFRAMED = "a question that could not be restated"


def cut_short(debate: Debate, by_default: bool = True) -> str | None:
    """What ends it at once, whatever is under way. The default budgets fit a triad."""
    if _uncovered(debate):
        return FLOOR
    if "frame" in debate.turns and not debate.frame and debate.failures:
        return UNFRAMED
    if debate.objections:
        return REOPENED
    if debate.adjourned:
        return "a request for the brief"
    rules, calls = debate.open.rules, [turn.call for turn in _hearing(debate) if turn.call]
    usage = Usage.total(call.usage for call in calls)
    by_default = by_default and depth.name(debate) == "quick"
    own = Usage.total(call.usage for call in calls if by_default and not call.external)
    # A server that reports no cache hits gives no count for the default budget to hold.
    read = usage if rules.max_prompt_tokens else own if own.cached_tokens else Usage()
    if read.uncached_tokens > HEARING_SHARE * rules.prompt_budget:
        return "the prompt token budget"
    written = usage if rules.max_completion_tokens else own
    if written.completion_tokens > HEARING_SHARE * rules.completion_budget:
        return "the completion token budget"
    if rules.max_seconds and usage.seconds >= rules.max_seconds:
        return "the time budget"
    if rules.max_cost and _spent(debate) > HEARING_SHARE * rules.max_cost:
        return COST
    return None


def out_of_money(debate: Debate, heard: int) -> bool:
    """Whether to stop after every side was `heard` so many times, since once more is too dear."""
    if not (heard and (limit := debate.open.rules.max_cost)):
        return False
    return _spent(debate) * (1 + 1 / heard) > limit


def _uncovered(debate: Debate) -> bool:
    """A large model reads for itself whether anything bears on the question."""
    if "coverage" not in debate.turns:
        return False
    floor = debate.open.rules.relevance_floor if depth.name(debate) == "quick" else -1
    return all(hit.score < floor for hit in shelf.hits(debate, "coverage"))


def _spent(debate: Debate) -> float:
    """A call without a price could have cost anything."""
    return float("inf") if cost.unpriced(debate) else cost.amount(debate, _hearing(debate))


def _hearing(debate: Debate) -> Iterator[Turn]:
    """The memo's own calls must not change what is said to have ended the debate."""
    turns = debate.turns.items()
    return (
        turn for key, turn in turns if turn.role != "synthesizer" and not key.startswith(memo.KEY)
    )
