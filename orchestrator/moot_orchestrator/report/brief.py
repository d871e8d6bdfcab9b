"""The brief, as data: what `--json` prints and the Python API returns."""

from datetime import date
from typing import Any, Literal

from pydantic import BaseModel

from moot_graph.moves import Check, Usage
from moot_graph.moves.payload import Side
from moot_graph.quote import Grade, Kind
from moot_graph.standing import ClaimStatus
from moot_graph.state import Status
from moot_graph.verdict import Verdict


class Evidence(BaseModel, frozen=True):
    quote: str
    speaker: str | None
    kind: Kind
    document: str
    page: int | None
    grade: Grade
    fingerprint: str
    title: str
    publisher: str | None
    date: str | None
    url: str | None
    start: int
    end: int
    context: str
    second_hand: bool
    locator: str | None = None
    tier: int | None = None
    ocr: bool = False  # it was read from a picture, so a letter or digit may be wrong
    superseded: bool = False  # its document has since been edited, removed or retracted


class Condition(BaseModel, frozen=True):
    text: str
    essential: bool
    cited: bool


class Objection(BaseModel, frozen=True):
    ground: str
    text: str
    upheld: bool
    evidence: Evidence | None


class Origin(BaseModel, frozen=True):
    """Where a claim was first argued."""

    claim: str
    debate: str
    question: str
    collection: str
    settled: date


class Finding(BaseModel, frozen=True):
    """A claim. `text` names who said it and how; it is None where the wording was at fault."""

    id: str
    text: str | None
    side: Side | None
    status: ClaimStatus
    entropy: float
    rationale: str | None
    place: str | None
    year: int | None
    preconditions: list[Condition]
    evidence: list[Evidence]
    objections: list[Objection]
    outcome_unknown: bool  # a forecast whose date has passed
    reason: str | None  # why it is not an anchor
    prior: Origin | None = None


class Linchpin(BaseModel, frozen=True):
    """A source or precondition, and the verdict without it. `moot whatif` takes its `id`."""

    kind: str
    id: str
    text: str
    verdict: Verdict


class Action(BaseModel, frozen=True):
    verb: str
    text: str
    anchors: list[str]


class Cost(BaseModel, frozen=True):
    amount: float
    currency: str


class Entry(BaseModel, frozen=True):
    lead: str = ""
    text: str
    node: str | None = None


class Section(BaseModel, frozen=True):
    heading: str
    entries: list[Entry]


class Cause(BaseModel, frozen=True):
    """Why a brief is stale."""

    claim: str
    cause: Literal["changed", "removed", "retracted", "overturned"]
    document: str
    quote: str
    reason: str | None  # of a retraction
    by: str | None  # the later claim that fell on the same sentence


class Outdated(BaseModel, frozen=True):
    """A brief is stale where it has `causes`, and superseded where it has a `newest` version."""

    headline: str  # like `reasons`, in the brief's language
    reasons: list[str]
    newest: str | None
    causes: list[Cause]
    fallen: list[str]  # its anchors that fell to an objection

    @property
    def text(self) -> str:
        return " ".join([self.headline, *self.reasons])


class Brief(BaseModel, frozen=True):
    id: str
    outdated: Outdated | None = None
    protocol: str = "triad"
    checks: tuple[Check, ...] = ()  # which each anchor has been through
    reference: str | None = None  # the id that a file of statements gave it
    question: str
    language: str = "en"
    proposition: str | None
    stance: Side
    as_of: date
    status: Status
    verdict: Verdict | None  # None until the debate has finished
    conditions: str | None
    evidence_base: str
    recommendation: str | None
    actions: list[Action]
    anchors: list[Finding]
    other_anchors: list[Finding]
    unproven: Finding | None
    open: list[Finding] = []  # their examination has not ended
    rejected: list[Finding]
    unknown: list[str]
    rounds: int
    ended_by: str
    warnings: list[str]
    usage: Usage
    cost: Cost | None = None
    linchpins: list[Linchpin] = []
    parent: str | None = None  # the version that this one refreshes
    outcome: str | None = None  # where a procedure, and not the anchors alone, decides
    sections: list[Section] = []  # what its protocol adds for a reader
    details: dict[str, Any] = {}  # and for a program

    @property
    def claims(self) -> list[Finding]:
        unproven = filter(None, [self.unproven])
        return [*self.anchors, *self.other_anchors, *unproven, *self.open, *self.rejected]
