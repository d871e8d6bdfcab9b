"""What ends a debate."""

from moot_graph.standing import standings
from moot_graph.state import Debate
from moot_orchestrator.hearing import opening

# Held back from the budgets for the last call of a round and for the Synthesizer.
RESERVED_PROMPT_TOKENS = 450
RESERVED_COMPLETION_TOKENS = 150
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
    rules, usage = debate.open.rules, debate.usage
    # The Synthesizer's own call must not change what is said to have ended the debate.
    for turn in debate.turns.values():
        if turn.role == "synthesizer" and turn.call:
            usage -= turn.call.usage
    # A server that reports no cache hits gives no count for the default budget to hold.
    counted = rules.max_prompt_tokens or (by_default and usage.cached_tokens)
    if counted and usage.uncached_tokens + RESERVED_PROMPT_TOKENS > rules.prompt_budget:
        return "the prompt token budget"
    limited = rules.max_completion_tokens or by_default
    if limited and usage.completion_tokens + RESERVED_COMPLETION_TOKENS > rules.completion_budget:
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
    return None
