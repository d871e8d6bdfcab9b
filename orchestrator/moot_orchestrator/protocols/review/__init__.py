"""A review, for root causes in live data: blind specialists, a moderator, and a checked draft."""

from moot_graph.moves import Action, Conclusion, Framing, Judgment
from moot_graph.moves.deliberation import Draft, FollowUp
from moot_graph.state import Debate, Docket
from moot_graph.verdict import outcome
from moot_knowledge.mcp_tools.options import COLLECTION
from moot_orchestrator import referee
from moot_orchestrator.hearing import end_conditions
from moot_orchestrator.protocol import INTERRUPTED, Agenda, Protocol, Together, due
from moot_orchestrator.protocols.review import moderator, report, specialists
from moot_orchestrator.protocols.review.specialists import MODERATOR
from moot_orchestrator.referee import REFEREE
from moot_orchestrator.report.brief import Brief
from moot_orchestrator.steps import Answer, Choose, Decide

# A small model says "False" of much that is only beside the point.
CONTRADICTS = 0.8


def agenda(debate: Debate) -> Agenda:
    if not end_conditions.cut_short(debate, by_default=False):
        names = enumerate(debate.open.setup.specialists, 1)
        yield Together(specialists.first(debate, name, f"C{n}") for n, name in names)
        yield from _follow_ups(debate)
    if moderator.findings(debate):
        yield from _drafts(debate)
    if last := moderator.last_draft(debate):
        yield from _conclusion(debate, last[1])


def _follow_ups(debate: Debate) -> Agenda:
    for n in range(1, debate.open.rules.rounds + 1):
        if f"follow/{n}" not in debate.turns and end_conditions.out_of_money(debate, n):
            return
        if moderator.offered(debate):
            yield moderator.ask(debate, n)
        asked = debate.move(f"follow/{n}", FollowUp)
        if not (asked and asked.to):
            return
        [tool] = {
            t.name: t for t in specialists.tools(debate, asked.to) if t.name == asked.tool
        }.values()
        claim = report.follow_up_claim(debate, n)
        yield from specialists.query(debate, asked.to, tool, claim, n + 1, asked.question)


def _drafts(debate: Debate) -> Agenda:
    for n in range(1, moderator.DRAFTS + 1):
        yield moderator.draft(debate, n)
        if draft := debate.move(f"draft/{n}", Draft):
            yield Together([step] for step in moderator.signoffs(debate, n, draft))
        if not moderator.objections(debate, n):
            return


def _conclusion(debate: Debate, draft: Draft) -> Agenda:
    yield Decide("frame", MODERATOR, Framing(proposition=draft.cause))
    yield Together([_bearing(draft, docket)] for docket in moderator.findings(debate))
    showing = [anchor.docket.id for anchor in outcome(debate).top if anchor.docket.side == "for"]
    if showing:
        verb = draft.action.split()[0].lower()
        action = Action(verb=verb, text=draft.action, anchors=tuple(showing))
        yield Decide("synthesis", MODERATOR, Conclusion(actions=(action,)))


def _bearing(draft: Draft, docket: Docket) -> Choose:
    def read(answer: Answer) -> Judgment:
        side: referee.Bearing = "for" if answer.is_sure("True", 0.5) else "beside"
        side = "against" if answer.is_sure("False", CONTRADICTS) else side
        return Judgment(
            claim=docket.id, aspect="bearing", answer=side, confidence=answer.confidence
        )

    view = referee.view(draft.cause, docket.quote.text)
    return Choose(f"{docket.id}/bearing", REFEREE, view, referee.OPTIONS, read)


def _brief(debate: Debate) -> Brief:
    ended = end_conditions.cut_short(debate, by_default=False) or "its report"
    return report.report(debate, INTERRUPTED if due(debate, agenda(debate)) else ended)


PROTOCOL = Protocol(
    agenda, _brief, rules={"rounds": 3}, collection=COLLECTION, has_specialists=True
)
