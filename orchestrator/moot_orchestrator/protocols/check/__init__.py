"""A check: a triad on one issue, which is the statement itself."""

from collections.abc import Iterator

from moot_graph.moves import Action, Conclusion
from moot_graph.moves.frame import Frame, Issue
from moot_graph.state import Debate
from moot_graph.verdict import LOSER, outcome
from moot_orchestrator.hearing import depth, end_conditions, memo, stages
from moot_orchestrator.protocol import INTERRUPTED, Agenda, Protocol, due
from moot_orchestrator.protocols.check import evidence
from moot_orchestrator.referee import REFEREE
from moot_orchestrator.report import builder
from moot_orchestrator.report.brief import Brief
from moot_orchestrator.report.translations import Wording
from moot_orchestrator.steps import Decide

RULED = "the referee's rulings"
ADVICE = {
    "supported": ("retain", "{verb} the statement, which the sources bear out"),
    "refuted": ("revise", "{verb} the statement, which the sources contradict"),
    "contested": ("revise", "{verb} the statement to say that its sources disagree"),
}


def report(debate: Debate) -> Brief:
    ended = not due(debate, agenda(debate))
    end = (end_conditions.cut_short(debate) or RULED) if ended else INTERRUPTED
    return builder.write(debate, end, of_statement=True)


def agenda(debate: Debate) -> Agenda:
    if not end_conditions.cut_short(debate):
        yield from hearing(debate)
    if debate.frame:
        yield from _advice(debate)
        yield from stages.write(debate)


def hearing(debate: Debate) -> Agenda:
    statement = debate.open.question
    yield from stages.sit(debate)
    issue = Issue(id="I1", text=statement, causal=False)
    yield Decide("frame", REFEREE, Frame(genre="fact", motion=statement, issues=(issue,)))
    if depth.name(debate) == "quick":
        yield from evidence.steps(debate)
    else:
        yield from stages.read(debate, whole=False)
    yield from stages.argue(debate)
    yield from stages.examine(debate, stages.argued(debate))


def _advice(debate: Debate) -> Iterator[Decide]:
    key = f"{memo.KEY}actions"
    if key in debate.turns:
        return
    result, say = outcome(debate), Wording.of(debate.open.question)
    wrong = LOSER.get(result.verdict)
    anchors = tuple(top.docket.id for top in result.top if top.docket.side != wrong)
    if result.verdict in ADVICE and anchors:
        verb, template = ADVICE[result.verdict]
        text = say(template, verb=say.logged(verb).capitalize())
        advice = Conclusion(actions=(Action(verb=verb, text=text, anchors=anchors),))
        yield Decide(key, memo.SYNTHESIZER, advice)


PROTOCOL = Protocol(
    agenda, report, ("source", "case"), reusable=False, noun="statement", takes_late_claims=True
)
