"""The reply that a role should have given, going by what became of its moves."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from pydantic import BaseModel

from moot_graph.moves import Challenge, Claim, Ruling, Several, Turn
from moot_graph.moves.findings import Reading
from moot_graph.moves.memo import Manuscript
from moot_graph.state import Debate
from moot_orchestrator.hearing.findings import flat
from moot_orchestrator.hearing.thorough.argument import Claims, Made
from moot_orchestrator.hearing.thorough.examination import Objections
from moot_orchestrator.hearing.thorough.memo import Draft, Redraft, Rewritten, Written
from moot_orchestrator.hearing.thorough.reading import Findings, Found
from moot_orchestrator.steps import Answer, Choose, Write

BRIEF = ""  # its key, beside those of the claims and the challenges
# What most reviewers made of the item with that key. None without reviews, or at a tie.
Reviews = Callable[[str], bool | None]
# The reply to learn, and one to avoid. None where there is nothing to learn.
Lesson = tuple[str, str | None] | None
S = TypeVar("S", Written, Rewritten)


def items(turn: Turn) -> Iterator[str]:
    """The keys of what reviewers may have labelled."""
    for move in turn.moves:
        match move:
            case Claim(id=key) | Challenge(id=key) | Ruling(challenge=key):
                yield key
            case Manuscript():
                yield BRIEF


def lesson(debate: Debate, step: Choose | Write, turn: Turn, good: Reviews) -> Lesson:
    assert turn.call
    said = turn.call.reply or ""
    if isinstance(step, Choose):
        return _of_word(debate, step, turn, said, good)
    reply = step.schema.model_validate_json(said)
    mended = _mended(debate, turn, reply, good)
    if mended is None:
        return None
    return (said, None) if mended == reply else (mended.model_dump_json(), said)


def _of_word(debate: Debate, step: Choose, turn: Turn, said: str, good: Reviews) -> Lesson:
    def first(word: str) -> object:
        move = step.read(Answer(word, None))
        return move.moves[0] if isinstance(move, Several) and move.moves else move

    others = {word: first(word) for word in step.options}
    match turn.moves:
        case [Challenge() as raised, *_]:
            # The last, since "Unknown" and "No" close their lists.
            passing = [word for word, move in others.items() if not isinstance(move, Challenge)]
            if _was_right(debate, raised, good):
                return said, passing[-1] if passing else None
            return (passing[-1], said) if passing else None
        case [Ruling(challenge=key), *_] if good(key) is not None:
            fitting = {_told(m) == good(key): w for w, m in others.items() if isinstance(m, Ruling)}
            return (fitting[True], fitting.get(False)) if True in fitting else None
    return None if False in map(good, items(turn)) else (said, None)


def _mended(debate: Debate, turn: Turn, reply: BaseModel, good: Reviews) -> BaseModel | None:
    """One reply makes many moves, so those that went wrong are mended or left out."""
    claims = [move for move in turn.moves if isinstance(move, Claim)]
    match reply, turn.move:
        case Findings(), Reading(findings=found):
            keys = (one.id for one in found)
            read = (_finding(debate, *pair) for pair in zip(keys, reply.findings, strict=True))
            return Findings(findings=[one for one in read if one])
        case Claims(), _:
            made = (_claim(debate, claims, one, good) for one in reply.claims)
            return Claims(claims=kept) if (kept := [one for one in made if one]) else None
        case Objections(), _:
            raised = (move for move in turn.moves if isinstance(move, Challenge))
            right = {(c.target.upper(), c.text) for c in raised if _was_right(debate, c, good)}
            asked = ((one.claim.strip().upper(), flat(one.question)) for one in reply.objections)
            pairs = zip(asked, reply.objections, strict=True)
            return Objections(objections=[one for key, one in pairs if key in right])
        case Draft(), Manuscript(sentences=drafted) if good(BRIEF) is not False:
            given = zip(drafted, (one for one in reply.sentences if flat(one.text)), strict=True)
            printed = [s for logged, one in given if (s := _printed(debate, logged.id, one))]
            return Draft(sentences=printed) if printed else None
        case Redraft(), _ if good(BRIEF) is not False:
            again = (_printed(debate, one.id.strip().upper(), one) for one in reply.sentences)
            return Redraft(sentences=[one for one in again if one])
    # A ruling's reason leads to its answer, so one that reviewers overrule cannot be mended.
    if rulings := [move for move in turn.moves if isinstance(move, Ruling)]:
        return reply if all(good(r.challenge) in (None, _told(r)) for r in rulings) else None
    failed = any(claim.draft_fault or debate.claims[claim.id].upheld for claim in claims)
    return None if failed or False in map(good, items(turn)) else reply


def _finding(debate: Debate, key: str, given: Found) -> Found | None:
    disputes = (one for docket in debate.dockets for one in docket.disputes if one.upheld)
    if any(one.challenge.ground == "misread" and key in one.challenge.findings for one in disputes):
        return None
    logged = debate.findings[key]
    return given.model_copy(update={"shows": logged.text}) if logged.draft_fault else given


def _claim(debate: Debate, claims: list[Claim], given: Made, good: Reviews) -> Made | None:
    """In the words in which it stood at the end."""
    cited = {key.strip().casefold() for key in given.findings}
    first = next((c for c in claims if cited == {key.casefold() for key in c.findings}), None)
    if first is None:
        return None
    docket = debate.claims[first.id]
    while docket.revised_by:
        docket = debate.claims[docket.revised_by]
    if docket.upheld or docket.response == "concede" or good(docket.id) is False:
        return None
    if docket.claim.statement == flat(given.claim):
        return given
    now = {"claim": docket.claim.statement, "findings": list(docket.claim.findings)}
    return given.model_copy(update=now)


def _printed(debate: Debate, key: str, given: S) -> S | None:
    kept = debate.memo.sentences if debate.memo else ()
    final = next((one for one in kept if one.id == key), None)
    if final is None or final.text == flat(given.text):
        return given if final else None
    now = {"text": final.text, "cites": list(final.cites), "verb": final.lead}
    return given.model_copy(update=now | {"inference": final.inference})


def _was_right(debate: Debate, raised: Challenge, good: Reviews) -> bool:
    """Reviewers outrank the referee."""
    if (reviewed := good(raised.id)) is not None:
        return reviewed
    disputes = debate.claims[raised.target].disputes
    return any(_told(one.ruling) for one in disputes if one.challenge.id == raised.id)


def _told(ruling: Ruling | None) -> bool:
    return bool(ruling and (ruling.upheld or ruling.caveat))
