"""A review, for root causes in live data: blind specialists, a moderator, and a checked draft."""

from moot_graph.state import Debate
from moot_knowledge.mcp_tools.options import COLLECTION
from moot_orchestrator.hearing import end_conditions, stages
from moot_orchestrator.protocol import INTERRUPTED, Agenda, Protocol, Together, due
from moot_orchestrator.protocols.review import case, causes, charge, drafts, moderator, specialists
from moot_orchestrator.protocols.review.case import MODERATOR
from moot_orchestrator.protocols.review.report import report
from moot_orchestrator.referee import REFEREE
from moot_orchestrator.report.brief import Brief
from moot_orchestrator.steps import Convene, Decide


def agenda(debate: Debate) -> Agenda:
    if not end_conditions.cut_short(debate, by_default=False):
        yield Convene("sitting", REFEREE, debate.open.rules.depth, (MODERATOR, "specialist"))
        yield Decide("frame", MODERATOR, case.frame(debate))
        names = enumerate(debate.open.setup.specialists, 1)
        yield Together(specialists.first(debate, name, f"1.{n}") for n, name in names)
        yield from moderator.follow_ups(debate)
    if debate.findings:
        if causes.JUDGED not in debate.turns:
            yield from causes.screen(debate)
            yield from drafts.steps(debate)
        yield from causes.steps(debate, drafts.last(debate))
        yield from stages.write(debate, charge.in_words(debate), charge.sentences(debate))


def _brief(debate: Debate) -> Brief:
    ended = end_conditions.cut_short(debate, by_default=False) or "its report"
    return report(debate, INTERRUPTED if due(debate, agenda(debate)) else ended)


PROTOCOL = Protocol(
    agenda, _brief, rules={"rounds": 3}, collection=COLLECTION, has_specialists=True
)
