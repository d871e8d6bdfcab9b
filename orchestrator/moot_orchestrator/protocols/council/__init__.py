"""A council, for operational decisions: it ends in consensus, a veto or a person's ruling."""

from functools import partial

from moot_graph.moves import Action, Conclusion
from moot_graph.moves.deliberation import Decision, Notice
from moot_graph.state import Debate
from moot_orchestrator.hearing import end_conditions, opening
from moot_orchestrator.protocol import Agenda, Protocol, Together
from moot_orchestrator.protocols.council import (
    ballots,
    cross_examination,
    plans,
    red_lines,
    statements,
)
from moot_orchestrator.protocols.council.report import dispute_paper, report
from moot_orchestrator.protocols.council.tally import ARBITER, ESCALATED, SIDES, VETOED, Tally
from moot_orchestrator.steps import Beyond, Consult, Decide, Suspend

MAX_ROUNDS = 3


def agenda(debate: Debate) -> Agenda:
    if not end_conditions.cut_short(debate, by_default=False):
        yield from _hearing(debate)
    if opening.uncovered(debate):
        return
    tally = Tally(debate)
    if tally.outcome == ESCALATED:
        yield from _escalation(debate)
    elif tally.grounds:
        adopted = tally.outcome != VETOED and tally.winner
        verb, names = ("adopt", [tally.winner]) if adopted else ("suspend", tally.numbers)
        text = f"{verb.capitalize()} the plan: " + "; ".join(tally.plans[n - 1] for n in names)
        action = Action(verb=verb, text=text, anchors=tuple(d.id for d in tally.grounds))
        yield Decide("synthesis", ARBITER, Conclusion(actions=(action,)))


def _hearing(debate: Debate) -> Agenda:
    yield from opening.coverage(debate)
    yield from plans.steps(debate)
    # No view of an opening holds another role's.
    yield Together(
        [*(statements.steps(debate, role, 1) for role in SIDES), red_lines.steps(debate)]
    )
    last = min(debate.open.rules.rounds, MAX_ROUNDS)
    vetoed = Tally(debate).outcome == VETOED
    for n in range(1, last + 1):
        yield Together(cross_examination.steps(debate, docket, n) for docket in debate.dockets)
        if vetoed:
            return
        begun = any(docket.claim.round > n for docket in debate.dockets)
        if not begun and end_conditions.out_of_money(debate, n):
            break
        if n < last:
            yield Together(statements.steps(debate, role, n + 1) for role in SIDES)
    yield Together([step] for step in ballots.steps(debate))


def _escalation(debate: Debate) -> Agenda:
    if debate.move("decision", Decision) or debate.adjourned:
        return
    notices = debate.moves(Notice)
    # Resuming a suspended debate tries a webhook again that has not got through.
    again = notices and notices[-1].fault and debate.status == "suspended"
    if debate.open.setup.notifies and (again or not notices):
        yield Consult(f"notice/{len(notices) + 1}", ARBITER, partial(_notify, debate))
    cause = f"It awaits a person's ruling: `moot rule {debate.id} --approve` or `--reject`."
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
