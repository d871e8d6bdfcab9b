"""What ends a debate."""

from collections.abc import Iterator

from moot_graph import cost
from moot_graph.moves import Turn, Usage
from moot_graph.standing import standings
from moot_graph.state import Debate
from moot_orchestrator.hearing import opening

# Held back from the budgets for the last call of a round and for the Synthesizer.
RESERVED_PROMPT_TOKENS = 450
RESERVED_COMPLETION_TOKENS = 150
COST = "the cost budget"
REOPENED = "the hearing of an objection"


def cut_short(debate: Debate, by_default: bool = True) -> str | None:
    """What ends it at once, even in the middle of a round. The default budgets fit a triad."""
    if opening.uncovered(debate):
        return "the relevance floor"
    if opening.unframed(debate):
        return "a question that could not be restated"
    if debate.objections:
        return REOPENED
    if debate.adjourned:
        return "a request for the brief"
    rules, calls = debate.open.rules, [turn.call for turn in _hearing(debate) if turn.call]
    usage = Usage.total(call.usage for call in calls)
    own = Usage.total(call.usage for call in calls if by_default and not call.external)
    # A server that reports no cache hits gives no count for the default budget to hold.
    if rules.max_prompt_tokens or own.cached_tokens:
        read = (usage if rules.max_prompt_tokens else own).uncached_tokens
        if read + RESERVED_PROMPT_TOKENS > rules.prompt_budget:
            return "the prompt token budget"
    written = (usage if rules.max_completion_tokens else own).completion_tokens
    if written + RESERVED_COMPLETION_TOKENS > rules.completion_budget:
        return "the completion token budget"
    if rules.max_seconds and usage.seconds >= rules.max_seconds:
        return "the time budget"
    return None


def ended_by(debate: Debate) -> str | None:
    """What ends it once the current claim has been examined."""
    rules = debate.open.rules
    if reason := cut_short(debate):
        return reason
    if debate.rounds >= rules.rounds:
        return "the round limit"
    anchored = [s.docket.claim.round for s in standings(debate).values() if s.status == "anchor"]
    if debate.rounds - max(anchored, default=0) >= rules.stall_rounds:
        return f"{rules.stall_rounds} rounds without a new anchor"
    if debate.rounds % 2 == 0 and out_of_money(debate, debate.rounds // 2):
        return COST
    return None


def out_of_money(debate: Debate, heard: int) -> bool:
    """Whether to stop after every side was `heard` so many times, since once more is too dear."""
    if not (heard and (limit := debate.open.rules.max_cost)):
        return False
    spent = cost.amount(debate, _hearing(debate))
    return bool(cost.unpriced(debate)) or spent + spent / heard > limit


def _hearing(debate: Debate) -> Iterator[Turn]:
    """The Synthesizer's own call must not change what is said to have ended the debate."""
    return (turn for turn in debate.turns.values() if turn.role != "synthesizer")
