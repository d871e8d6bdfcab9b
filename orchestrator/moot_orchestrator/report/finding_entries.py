"""The findings as a brief holds them."""

from moot_graph.analysts.projection import node_id
from moot_graph.state import Debate
from moot_graph.weighing import Weighing
from moot_graph.weighing.evidence import Weighed
from moot_orchestrator.report import claim_entries
from moot_orchestrator.report.brief import Finding
from moot_orchestrator.report.translations import Wording

AS_READ = {"kind", "study", "design", "place", "period", "size"}
AS_READ |= {"bearing", "no_effect", "interested"}


def entries(debate: Debate, weighing: Weighing, say: Wording) -> list[Finding]:
    return [entry(debate, one, say) for one in weighing.findings.values()]


def entry(debate: Debate, weighed: Weighed, say: Wording) -> Finding:
    found, as_of = weighed.finding, debate.open.as_of
    options = {option.id: option.text for option in debate.frame.options} if debate.frame else {}
    text, claim = found.text, debate.claims.get(found.id)
    if claim and not claim_entries.is_traced(claim):
        text = " ".join(quote.text for quote in found.evidence)
    return Finding(
        id=node_id(debate, found.id),
        issue=node_id(debate, found.issue),
        text=text,
        side=weighed.side,
        option=options.get(found.option or ""),
        evidence=[claim_entries.evidence(quote, found.kind, as_of) for quote in found.evidence],
        status=weighed.status,
        reason=weighed.reason and say.logged(weighed.reason),
        claim=weighed.claim and node_id(debate, weighed.claim),
        second_hand=found.second_hand or found.evidence[0].second_hand,
        outcome_unknown=found.kind == "forecast"
        and claim_entries.has_passed(found.evidence, as_of),
        **found.model_dump(include=AS_READ),
    )
