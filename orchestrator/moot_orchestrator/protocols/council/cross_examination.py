"""Each side questions the other's statements, as in a triad, but under the rule of authority."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from moot_graph.moves import Challenge, Move, Ruling, Several
from moot_graph.state import Debate
from moot_orchestrator.hearing import end_conditions, stages
from moot_orchestrator.hearing.posing import ANSWERED, QUESTIONED, posed
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.protocols.council import plans
from moot_orchestrator.protocols.council.tally import authority
from moot_orchestrator.steps import Choose, Decide, Step, Study, Write

if TYPE_CHECKING:
    from moot_knowledge.library import Library

NOT_HIGHER = "a source of no higher authority disagrees"


def goes_on(debate: Debate) -> bool:
    """Whether there is a round after the first."""
    return debate.open.rules.rounds > 1 and not end_conditions.out_of_money(debate, 1)


def steps(debate: Debate) -> Agenda:
    heard = posed(plans.before(debate), rounds=ANSWERED if goes_on(debate) else QUESTIONED)
    return _amended(stages.examine(heard, stages.argued(debate)), partial(_by_authority, debate))


def _by_authority(debate: Debate, move: Move) -> Move:
    """The referee may let a contradiction fell a statement only from a higher tier."""
    moves = move.moves if isinstance(move, Several) else (move,)
    raised = {
        one.id: one for one in (*debate.moves(Challenge), *moves) if isinstance(one, Challenge)
    }

    def ruled(one: Move) -> Move:
        if not (isinstance(one, Ruling) and one.upheld):
            return one
        challenge = raised[one.challenge]
        if challenge.ground != "contradiction" or not challenge.quote:
            return one
        target = debate.claims.get(challenge.target)
        if not target or target.revised_by or authority(challenge.quote) < authority(target.quote):
            return one
        return Ruling(challenge=one.challenge, upheld=False, reason=NOT_HIGHER, caveat=True)

    if isinstance(move, Several):
        return move.model_copy(update={"moves": tuple(map(ruled, moves))})
    return ruled(move)


def _amended(agenda: Agenda, amend: Callable[[Move], Move]) -> Agenda:
    for item in agenda:
        if isinstance(item, Together):
            yield Together(_amended(branch, amend) for branch in item.branches)
        else:
            yield _step(item, amend)


def _step(step: Step, amend: Callable[[Move], Move]) -> Any:
    match step:
        case Decide():
            return replace(step, move=amend(step.move))
        case Choose(read=read) | Write(read=read):
            return replace(step, read=lambda reply: amend(read(reply)))
        case Study(prepare=prepare):

            async def prepared(library: "Library") -> Any:
                return _step(await prepare(library), amend)

            return replace(step, prepare=prepared)
    return step
