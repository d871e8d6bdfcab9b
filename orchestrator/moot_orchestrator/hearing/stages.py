"""The stages of a hearing, as protocols call them. Each goes by the debate's depth."""

from collections.abc import Iterable

from moot_graph.moves import Claim
from moot_graph.state import Debate, natural
from moot_orchestrator.hearing import shelf
from moot_orchestrator.hearing.thorough import argument, examination, framing, memo, reading
from moot_orchestrator.protocol import Agenda
from moot_orchestrator.steps import Decide


def sit(debate: Debate) -> Agenda:
    return shelf.steps(debate)


def frame(debate: Debate) -> Agenda:
    if given := debate.open.setup.frame:
        return [Decide("frame", "user", given)]
    return framing.steps(debate)


def read(debate: Debate) -> Agenda:
    return reading.steps(debate)


def argue(debate: Debate) -> Agenda:
    return argument.steps(debate)


def examine(debate: Debate, claims: Iterable[Claim]) -> Agenda:
    """`claims` must be the same each time that the agenda is run, as those of `argued` are."""
    return examination.steps(debate, list(claims))


def write(debate: Debate, charge: str = "") -> Agenda:
    """`charge` is a procedure's outcome, which the memo reports in place of the verdict."""
    return memo.steps(debate, charge)


def argued(debate: Debate, key: str = "argue/") -> list[Claim]:
    """The claims as they were first made, in the turns whose keys start so."""
    moves = (m for name, turn in debate.turns.items() if name.startswith(key) for m in turn.moves)
    return sorted((m for m in moves if isinstance(m, Claim)), key=lambda claim: natural(claim.id))
