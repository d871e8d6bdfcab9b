"""The triad: a Proponent and a Skeptic argue, a referee rules and a Synthesizer recommends."""

from moot_graph.moves import CHECKS, Claim, Screening
from moot_graph.state import SKEPTIC, Debate
from moot_graph.verdict import LOSER
from moot_orchestrator.hearing import claims, end_conditions, examination, opening, recommendation
from moot_orchestrator.history import priors
from moot_orchestrator.protocol import INTERRUPTED, Agenda, Protocol
from moot_orchestrator.protocols.triad import rounds
from moot_orchestrator.report import builder
from moot_orchestrator.report.brief import Brief
from moot_orchestrator.steps import Decide

ONE_SIDED = "With one round, only one side could make a claim. Give it two rounds or more."


def report(debate: Debate) -> Brief:
    brief = builder.write(debate, end_conditions.ended_by(debate) or INTERRUPTED)
    if debate.open.rules.rounds == 1 and brief.verdict in LOSER:
        return builder.warned(brief, [ONE_SIDED])
    return brief


def agenda(debate: Debate) -> Agenda:
    if not end_conditions.cut_short(debate):
        yield from opening.steps(debate)
        yield from priors.steps(debate)
        if debate.claims:
            yield from examination.steps(debate, next(reversed(debate.claims.values())))
        if not end_conditions.ended_by(debate):
            yield from rounds.steps(debate)
    yield from recommendation.steps(debate)


def hear(debate: Debate, claim: Claim) -> Agenda:
    for step in claims.screen(debate, f"late/{claim.id}", SKEPTIC, claim.evidence[0]):
        yield step
        if not (read := debate.move(step.key, Screening)) or read.bearing == "beside":
            return
    yield Decide(f"assert/{claim.id}", SKEPTIC, claim)
    yield from examination.steps(debate, debate.claims[claim.id])


PROTOCOL = Protocol(
    agenda, report, CHECKS, options=("issues", "options", "frame"), even_rounds=True, hear=hear
)
