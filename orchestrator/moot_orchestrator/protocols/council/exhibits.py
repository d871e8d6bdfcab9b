"""Sentences that the Auditor or the Arbiter brings. They are findings in their source's words."""

from collections.abc import Sequence

from moot_graph.moves.findings import Finding
from moot_graph.quote import Kind, Quote
from moot_graph.state import Debate
from moot_orchestrator.hearing.findings import flat
from moot_orchestrator.protocols.council.tally import plans_of


def exhibit(
    debate: Debate, key: str, issue: str, plan: int, quotes: Sequence[Quote], kind: Kind = "result"
) -> Finding:
    """It may be cited, and weighs nothing."""
    return Finding(
        id=key,
        issue=issue,
        text=flat(" ".join(quote.text for quote in quotes)),
        evidence=tuple(quotes),
        option=f"X{plan}" if len(plans_of(debate)) > 1 else None,
        bearing="background",
        kind=kind,
    )
