"""The triad: a Proponent and a Skeptic argue, a referee rules and a Synthesizer recommends."""

from moot_graph.moves import CHECKS, Claim, Screening
from moot_graph.state import SKEPTIC, Debate
from moot_graph.verdict import LOSER
from moot_orchestrator import briefing
from moot_orchestrator.brief import Brief
from moot_orchestrator.protocol import INTERRUPTED, Agenda, Protocol
from moot_orchestrator.steps import Decide
from moot_orchestrator.triad import arguing, breakers, examining, opening, priors, synthesis

ONE_SIDED = "With one round, only one side could make a claim. Give it two rounds or more."


def report(debate: Debate) -> Brief:
    brief = briefing.write(debate, breakers.ended_by(debate) or INTERRUPTED)
    if debate.open.rules.rounds == 1 and brief.verdict in LOSER:
        return briefing.warned(brief, [ONE_SIDED])
    return brief


def agenda(debate: Debate) -> Agenda:
    if not breakers.cut_short(debate):
        yield from opening.steps(debate)
        yield from priors.steps(debate)
        if debate.claims:
            yield from examining.steps(debate, next(reversed(debate.claims.values())))
        if not breakers.ended_by(debate):
            yield from arguing.steps(debate)
    yield from synthesis.steps(debate)


def hear(debate: Debate, claim: Claim) -> Agenda:
    for step in arguing.screen(debate, f"late/{claim.id}", SKEPTIC, claim.evidence[0]):
        yield step
        if not (read := debate.move(step.key, Screening)) or read.bearing == "beside":
            return
    yield Decide(f"assert/{claim.id}", SKEPTIC, claim)
    yield from examining.steps(debate, debate.claims[claim.id])


PROTOCOL = Protocol(agenda, report, CHECKS, hear=hear)
