"""A council, for operational decisions: it ends in consensus, a veto or a person's ruling."""

from functools import partial

from moot_graph.moves.deliberation import Decision, Notice
from moot_graph.state import Debate
from moot_orchestrator.hearing import end_conditions, stages
from moot_orchestrator.protocol import Agenda, Protocol, Together
from moot_orchestrator.protocols.council import (
    ballots,
    charge,
    contradictions,
    cross_examination,
    plans,
    ratings,
    red_lines,
)
from moot_orchestrator.protocols.council.report import dispute_paper, report
from moot_orchestrator.protocols.council.tally import ARBITER, AUDITOR, ESCALATED, VETOED, Tally
from moot_orchestrator.steps import Beyond, Consult, Suspend

MAX_ROUNDS = 3


def agenda(debate: Debate) -> Agenda:
    if not end_conditions.cut_short(debate, by_default=False):
        yield from _hearing(debate)
    if not debate.frame:
        return
    tally = Tally(debate)
    if not tally.has_evidence:
        yield from stages.write(plans.before(debate))
        return
    yield from stages.write(plans.before(debate), charge.in_words(tally), charge.sentences(tally))
    if tally.outcome == ESCALATED:
        yield from _escalation(debate)


def _hearing(debate: Debate) -> Agenda:
    if red_lines.OPENED not in debate.turns:
        yield from stages.sit(debate, (AUDITOR, ARBITER))
        yield from plans.steps(debate)
        if not debate.frame:
            return
        yield from stages.read(plans.before(debate))
        yield red_lines.issue(debate)
    # No view of an opening holds another role's.
    statements = stages.argue(plans.before(debate))
    yield Together([statements, red_lines.steps(debate), ratings.of_plans(debate)])
    yield Together([cross_examination.steps(debate), ratings.of_statements(debate)])
    tally = Tally(debate)
    if tally.has_evidence and tally.outcome != VETOED:
        yield from contradictions.steps(debate)
        yield Together([step] for step in ballots.steps(debate))


def _escalation(debate: Debate) -> Agenda:
    if debate.move("decision", Decision) or debate.adjourned:
        return
    notices = debate.moves(Notice)
    # Resuming a suspended debate tries a webhook again that has not got through.
    again = notices and notices[-1].fault and debate.status == "suspended"
    if debate.open.setup.notifies and (again or not notices):
        yield Consult(f"notice/{len(notices) + 1}", ARBITER, partial(_notify, debate))
    tally = Tally(debate)
    among = ", ".join(f"{n} is {tally.name(n)}" for n in tally.allowed)
    flag, key = (" --plan N", f" Plan {among}.") if len(tally.allowed) > 1 else ("", "")
    command = f"`moot rule {debate.id} --approve{flag}` or `--reject`, with `--by` and `--reason`"
    cause = f"It awaits a person's ruling: {command}.{key}"
    yield Suspend("decision", ARBITER, cause)


async def _notify(debate: Debate, beyond: Beyond) -> Notice:
    if beyond.webhook is None:
        return Notice(attempts=0, fault="it is no longer in the settings")
    data = {"id": debate.id, "question": debate.open.question, **dispute_paper(Tally(debate))}
    event = {"type": "debate.escalated", "timestamp": debate.last.time.isoformat(), "data": data}
    return await beyond.webhook.send(f"{debate.id}-escalated", event)


PROTOCOL = Protocol(
    agenda,
    report,
    ("source", "case"),
    rules={"rounds": MAX_ROUNDS},
    options=("plans", "propose", "red_lines"),
)
