"""What a brief says of money."""

from collections.abc import Iterator

from moot_graph import cost
from moot_graph.state import Debate
from moot_orchestrator.report.brief import Cost


def stated(debate: Debate) -> Cost | None:
    amount = cost.amount(debate)
    known = amount or debate.open.prices
    return Cost(amount=amount, currency=cost.currency(debate)) if known else None


def warnings(debate: Debate) -> Iterator[str]:
    amount, limit = cost.amount(debate), debate.open.rules.max_cost
    if (amount or limit) and (models := cost.unpriced(debate)):
        yield f"The cost leaves out {', '.join(models)}, whose price or token count is unknown."
    if limit and amount > limit:
        yield (
            f"It cost more than the limit of {limit:g} {cost.currency(debate)}, "
            "since what a call costs is known only once it has been made."
        )
