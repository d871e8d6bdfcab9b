"""A debate's state, as a pure fold over its turns. It reads no clock, database or model."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import reduce
from typing import Any, Literal, TypeVar, assert_never

from moot_graph import moves as m
from moot_graph.moves import corrections, deliberation
from moot_graph.moves.findings import Amendment, Finding, Reading, Selection
from moot_graph.moves.frame import Frame
from moot_graph.moves.memo import Acceptance, Manuscript, Memo, Proofreading
from moot_graph.moves.notes import Note, Sketch
from moot_graph.moves.payload import Payload, Side
from moot_graph.quote import Kind, Quote

Status = Literal["queued", "running", "suspended", "stopped", "complete", "incomplete"]
PROPONENT, SKEPTIC = "proponent", "skeptic"
P = TypeVar("P", bound=Payload)


class BrokenLog(ValueError):
    """A turn does not follow from the turns before it."""


@dataclass(frozen=True)
class Dispute:
    challenge: m.Challenge
    role: str
    time: datetime
    ruling: m.Ruling | None = None

    @property
    def upheld(self) -> bool:
        return self.status == "upheld"

    @property
    def status(self) -> Literal["open", "upheld", "dismissed"]:
        return "open" if self.ruling is None else "upheld" if self.ruling.upheld else "dismissed"


@dataclass(frozen=True)
class Docket:
    """One revision of a claim, and all that has been said about it."""

    claim: m.Claim
    author: str
    detail: m.Detail | None = None
    # By aspect and role: a meta-debate hears several roles on one aspect.
    judgments: Mapping[tuple[str, str], m.Judgment] = field(default_factory=dict)
    cleared: frozenset[tuple[m.Check, str]] = frozenset()
    disputes: tuple[Dispute, ...] = ()
    meta: m.MetaQuestion | None = None
    response: str | None = None
    reply: m.Response | None = None  # the whole of it
    revised_by: str | None = None

    @property
    def id(self) -> str:
        return self.claim.id

    @property
    def quote(self) -> Quote:
        return self.claim.evidence[0]

    @property
    def examiner(self) -> str:
        return self.claim.examiner or (SKEPTIC if self.author == PROPONENT else PROPONENT)

    @property
    def upheld(self) -> list[m.Ruling]:
        return [d.ruling for d in self.disputes if d.ruling and d.ruling.upheld]

    @property
    def caveats(self) -> list[Dispute]:
        return [d for d in self.disputes if d.ruling and d.ruling.caveat]

    @property
    def questions(self) -> list[m.Challenge]:
        """Less those in which the referee records a ruling of its own."""
        return [dispute.challenge for dispute in self.disputes if dispute.role != "referee"]

    @property
    def preconditions(self) -> tuple[m.Precondition, ...]:
        """The author's, with those that failed the examiner's stress marked essential."""
        stressed = {n for dispute in self.disputes for n in dispute.challenge.preconditions}
        return tuple(
            precondition.model_copy(update={"essential": True}) if n in stressed else precondition
            for n, precondition in enumerate(self.detail.preconditions if self.detail else ())
        )

    def answer(self, aspect: str, role: str = "referee") -> str | None:
        judgment = self.judgments.get((aspect, role))
        return judgment.answer if judgment else None

    @property
    def side(self) -> Side | None:
        """Set by the referee, whoever made the claim."""
        match self.answer("bearing"):
            case "for" | "against" as side:
                return side
        return None

    @property
    def kind(self) -> Kind | None:
        match self.answer("kind"):
            case "result" | "theory" | "forecast" | "opinion" | "provision" as kind:
                return kind
        return None


@dataclass(frozen=True)
class Debate:
    """`turns` is keyed by step, in the log's order."""

    id: str
    open: m.Open
    turns: dict[str, m.Turn] = field(default_factory=dict)
    claims: dict[str, Docket] = field(default_factory=dict)
    sitting: m.Sitting | None = None
    frame: Frame | None = None
    findings: dict[str, Finding] = field(default_factory=dict)
    memo: Memo | None = None
    priors: tuple[m.Prior, ...] = ()
    same: frozenset[frozenset[str]] = frozenset()
    depends: frozenset[tuple[str, str]] = frozenset()
    failures: tuple[tuple[str, str], ...] = ()  # role and cause
    rounds: int = 0
    proposition: str | None = None
    adjourned: bool = False
    objections: tuple[corrections.Objection, ...] = ()
    conclusion: m.Conclusion | None = None
    close: m.Close | None = None
    closing: bool = False  # its agenda has ended, and the brief for the close is being written
    usage: m.Usage = field(default_factory=m.Usage)

    @property
    def last(self) -> m.Turn:
        return next(reversed(self.turns.values()))

    @property
    def status(self) -> Status:
        return status_after(self.last.move)

    @property
    def finished(self) -> bool:
        """Until then it has no verdict."""
        return self.closing or self.close is not None

    @property
    def is_legacy(self) -> bool:
        """It was opened under version 1 of the rules, by which nothing is argued any more."""
        return self.open.rules.version == 1

    def move(self, key: str, kind: type[P]) -> P | None:
        """That step's move. None before it is taken, or where its role failed to answer."""
        turn = self.turns.get(key)
        return turn.move if turn and isinstance(turn.move, kind) else None

    def moves(self, kind: type[P], role: str | None = None) -> list[P]:
        """In the order of their keys, since steps that are taken at once end in any order."""
        turns = sorted(self.turns.values(), key=lambda turn: natural(turn.key))
        made = (move for turn in turns if role in (None, turn.role) for move in turn.moves)
        return [move for move in made if isinstance(move, kind)]

    @property
    def found(self) -> list[Finding]:
        """In the order of their ids, since readings end in any order."""
        return sorted(self.findings.values(), key=lambda finding: natural(finding.id))

    @property
    def dockets(self) -> list[Docket]:
        return sorted(self.claims.values(), key=lambda docket: natural(docket.id))

    @property
    def fetched(self) -> list[str]:
        """The snapshots and the objections' documents, which every role may search."""
        moves = (turn.move for turn in self.turns.values())
        results = (move for move in moves if isinstance(move, deliberation.ToolResult))
        found = [result.document for result in results if result.shared and result.document]
        found += [key for objection in self.objections for key in objection.documents]
        return found + [precedent.quote.document_id for precedent in self.open.precedents]

    def side_of(self, role: str) -> Side:
        return self.open.stance if role == PROPONENT else opposite(self.open.stance)

    def role_of(self, side: Side) -> str:
        return PROPONENT if side == self.open.stance else SKEPTIC

    def examination(self, claim: str) -> list[m.Turn]:
        """The turns that judged, challenged or detailed a claim."""
        own = (f"{claim}/", f"{claim}-")
        return [
            turn
            for key, turn in self.turns.items()
            if key.startswith(own)
            or (isinstance(turn.move, m.Several) and any(_is_on(claim, x) for x in turn.moves))
        ]

    def lineage(self, claim: str) -> list[Docket]:
        """The claim, then its earlier revisions."""
        found = [self.claims[claim]]
        while earlier := found[-1].claim.revises:
            found.append(self.claims[earlier])
        return found


def _is_on(claim: str, move: m.Move) -> bool:
    if isinstance(move, m.Ruling):
        return move.challenge.startswith(f"{claim}-")
    return claim in (getattr(move, "claim", None), getattr(move, "target", None))


def natural(key: str) -> str:
    """Sorts C2 before C10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(6), key)


def seat(role: str) -> tuple[str, str]:
    """A role's kind and its name. Those that users name are written as `persona:NAME`."""
    kind, _, name = role.partition(":")
    return kind, name or kind


def status_after(move: m.Move) -> Status:
    return move.status if isinstance(move, m.Close | m.Halt) else "running"


def opposite(side: Side) -> Side:
    return "against" if side == "for" else "for"


def fold(turns: Iterable[m.Turn]) -> Debate:
    first, *rest = turns
    if not isinstance(first.move, m.Open) or first.seq != 0:
        raise BrokenLog("a log starts with its opening")
    opened = Debate(first.debate, first.move, {first.key: first}, priors=first.move.priors)
    return reduce(step, rest, opened)


def step(debate: Debate, turn: m.Turn) -> Debate:
    if (turn.debate, turn.seq, turn.previous) != (debate.id, debate.last.seq + 1, debate.last.hash):
        raise BrokenLog(f"turn {turn.seq} does not follow turn {debate.last.seq}")
    if debate.close or turn.key in debate.turns:
        raise BrokenLog(f"turn {turn.seq} repeats a step or follows the close")
    usage = debate.usage + turn.call.usage if turn.call else debate.usage
    debate = replace(debate, turns={**debate.turns, turn.key: turn}, usage=usage)
    return _apply(debate, turn, turn.move)


def _apply(debate: Debate, turn: m.Turn, move: m.Move) -> Debate:
    if isinstance(move, deliberation.Move):
        return debate
    match move:
        case m.Open():
            raise BrokenLog("a debate opens once")
        case (
            m.Retrieval() | m.Trace() | m.Leads() | m.Screening() | m.Halt() | corrections.Triage()
        ):
            return debate  # protocols read these from `turns`
        case m.Shelf() | Selection() | Manuscript() | Proofreading() | Acceptance():
            return debate
        case Sketch() | Note():
            return debate
        case m.Several():
            return reduce(lambda so_far, part: _apply(so_far, turn, part), move.moves, debate)
        case m.Sitting():
            return replace(debate, sitting=move)
        case Frame():
            return replace(debate, frame=move)
        case Reading():
            if known := [one.id for one in move.findings if one.id in debate.findings]:
                raise BrokenLog(f"finding {known[0]} exists")
            return replace(debate, findings=debate.findings | {f.id: f for f in move.findings})
        case Amendment():
            _findings(debate, [move.finding.id])
            return replace(debate, findings=debate.findings | {move.finding.id: move.finding})
        case Memo():
            return replace(debate, memo=move)
        case corrections.Objection():
            return replace(debate, objections=(*debate.objections, move))
        case m.Priors():
            return replace(debate, priors=debate.priors + move.priors)
        case m.Similarity():
            same = debate.same | {frozenset(pair) for pair in move.same}
            return replace(debate, same=same, depends=debate.depends | set(move.depends))
        case m.Failure():
            if move.passage or move.divided:
                return debate  # at most that passage is lost
            return replace(debate, failures=(*debate.failures, (turn.role, move.cause)))
        case m.Framing():
            return replace(debate, proposition=move.proposition)
        case m.Pass():
            return replace(debate, rounds=max(debate.rounds, move.round))
        case m.Claim():
            if move.id in debate.claims:
                raise BrokenLog(f"claim {move.id} exists")
            _findings(debate, move.findings)
            if move.revises:
                debate = _amend(debate, move.revises, revised_by=move.id)
            claims = {**debate.claims, move.id: Docket(move, turn.role)}
            return replace(debate, claims=claims, rounds=max(debate.rounds, move.round))
        case m.Detail():
            return _amend(debate, move.claim, detail=move)
        case m.Judgment():
            judgments = {**_docket(debate, move.claim).judgments, (move.aspect, turn.role): move}
            return _amend(debate, move.claim, judgments=judgments)
        case m.Cleared():
            cleared = _docket(debate, move.claim).cleared | {(move.check, turn.role)}
            return _amend(debate, move.claim, cleared=cleared)
        case m.Challenge():
            disputes = (*_docket(debate, move.target).disputes, Dispute(move, turn.role, turn.time))
            return _amend(debate, move.target, disputes=disputes)
        case m.Ruling():
            return _rule(debate, move)
        case m.MetaQuestion():
            return _amend(debate, move.claim, meta=move)
        case m.Response():
            return _amend(debate, move.claim, response=move.position, reply=move)
        case m.Adjourn():
            return replace(debate, adjourned=True)
        case m.Conclusion():
            return replace(debate, conclusion=move)
        case m.Close():
            return replace(debate, close=move)
        case _:
            assert_never(move)


def _findings(debate: Debate, keys: Iterable[str]) -> None:
    if unknown := [key for key in keys if key not in debate.findings]:
        raise BrokenLog(f"there is no finding {unknown[0]}")


def _docket(debate: Debate, claim: str) -> Docket:
    if claim not in debate.claims:
        raise BrokenLog(f"there is no claim {claim}")
    return debate.claims[claim]


def _amend(debate: Debate, claim: str, **changes: Any) -> Debate:
    amended = replace(_docket(debate, claim), **changes)
    return replace(debate, claims={**debate.claims, claim: amended})


def _rule(debate: Debate, ruling: m.Ruling) -> Debate:
    for docket in debate.claims.values():
        for n, dispute in enumerate(docket.disputes):
            if dispute.challenge.id == ruling.challenge and dispute.ruling is None:
                ruled = replace(dispute, ruling=ruling)
                disputes = (*docket.disputes[:n], ruled, *docket.disputes[n + 1 :])
                return _amend(debate, docket.id, disputes=disputes)
    raise BrokenLog(f"there is no open challenge {ruling.challenge}")
