"""The stages of a hearing, as protocols call them. Each goes by the debate's depth."""

from collections.abc import Iterable, Sequence

from moot_graph.moves import Claim
from moot_graph.moves.findings import Finding
from moot_graph.moves.memo import Sentence
from moot_graph.state import Debate, natural
from moot_orchestrator.hearing import depth, exhibits, shelf, source_trace
from moot_orchestrator.hearing.quick import argument as quick_argument
from moot_orchestrator.hearing.quick import examination as quick_examination
from moot_orchestrator.hearing.quick import framing as quick_framing
from moot_orchestrator.hearing.quick import memo as quick_memo
from moot_orchestrator.hearing.quick import reading as quick_reading
from moot_orchestrator.hearing.thorough import argument, examination, framing, memo, reading
from moot_orchestrator.protocol import Agenda
from moot_orchestrator.steps import Decide


def sit(debate: Debate, further_roles: tuple[str, ...] = ()) -> Agenda:
    return shelf.steps(debate, further_roles)


def frame(debate: Debate) -> Agenda:
    if given := debate.open.setup.frame:
        return [Decide("frame", "user", given)]
    return quick_framing.steps(debate) if _is_quick(debate) else framing.steps(debate)


def read(debate: Debate, whole: bool = True) -> Agenda:
    """Without `whole`, even a folder that fits is searched, as it always is at the quick depth."""
    return quick_reading.steps(debate) if _is_quick(debate) else reading.steps(debate, whole)


def read_more(debate: Debate, key: str, prefix: str, sentences: Sequence[str]) -> Agenda:
    """Those of these sentences that are unread. The findings' ids start with `prefix`."""
    more = quick_reading.more if _is_quick(debate) else reading.more
    return more(debate, key, prefix, sentences)


def argue(
    debate: Debate, found: Sequence[Finding] | None = None, key: str = "argue/", start: int = 0
) -> Agenda:
    """On `found`, or all that `read` found. Each side's claims are numbered from its `start`th."""
    steps = quick_argument.steps if _is_quick(debate) else argument.steps
    return steps(debate, found, key, start)


def examine(debate: Debate, claims: Iterable[Claim], key: str = "hear/") -> Agenda:
    """`claims` must be the same each time that the agenda is run, as those of `argued` are."""
    given = list(claims)
    yield from exhibits.steps(debate, given)
    left = list(source_trace.left(debate, given))
    if _is_quick(debate):
        yield from quick_examination.steps(debate, left)
    else:
        yield from examination.steps(debate, left, key)


def write(debate: Debate, charge: str = "", given: Sequence[Sentence] = ()) -> Agenda:
    """`charge` is a procedure's outcome, which the memo reports in place of the verdict.

    A small model cannot be told that in words, so `given` are its memo's answer and actions.
    """
    if _is_quick(debate):
        return quick_memo.steps(debate, charge, given)
    return memo.steps(debate, charge)


def argued(debate: Debate, key: str = "argue/") -> list[Claim]:
    """The claims as they were first made, in the turns whose keys start so."""
    moves = (m for name, turn in debate.turns.items() if name.startswith(key) for m in turn.moves)
    return sorted((m for m in moves if isinstance(m, Claim)), key=lambda claim: natural(claim.id))


def _is_quick(debate: Debate) -> bool:
    return depth.name(debate) == "quick"
