"""The brief, as data: what `--json` prints and the Python API returns."""

from datetime import date
from typing import Any, Literal

from pydantic import BaseModel

from moot_graph.moves import Check, Usage
from moot_graph.moves.findings import Bearing, Design
from moot_graph.moves.frame import Genre
from moot_graph.moves.memo import Section as Place
from moot_graph.moves.payload import Side
from moot_graph.moves.rules import Depth
from moot_graph.quote import Grade, Kind
from moot_graph.standing import ClaimStatus
from moot_graph.state import Status
from moot_graph.verdict import Verdict
from moot_graph.weighing.certainty import Certainty
from moot_graph.weighing.evidence import Status as FindingStatus
from moot_graph.weighing.issues import Direction


class Evidence(BaseModel, frozen=True):
    quote: str
    speaker: str | None
    kind: Kind | None  # None where no model has said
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
    caption: str = ""  # of the table that it is a row of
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


class Question(BaseModel, frozen=True):
    """What an examiner put to a claim, and the ruling on it."""

    role: str
    text: str
    evidence: Evidence | None
    status: Literal["open", "upheld", "dismissed"]
    ruling: str | None
    caveat: bool  # dismissed, but the reader should know
    by_reader: bool  # it takes up a person's objection


class Reply(BaseModel, frozen=True):
    position: Literal["concede", "hold", "revise"]
    text: str
    evidence: list[Evidence]


class Origin(BaseModel, frozen=True):
    """Where a claim was first argued."""

    claim: str
    debate: str
    question: str
    collection: str
    settled: date


class Claim(BaseModel, frozen=True):
    """`text` names who said it and how; it is None where the wording was at fault."""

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
    statement: str | None = None  # `text` without the speaker
    author: str | None = None
    issue: str | None = None
    findings: list[str] = []
    revises: str | None = None
    questions: list[Question] = []
    reply: Reply | None = None


class Finding(BaseModel, frozen=True):
    """What a source shows on an issue. A claim that was made straight from a quote is its own."""

    id: str
    issue: str
    text: str
    side: Side | None  # of the motion, or of `option`
    option: str | None
    kind: Kind
    study: str | None
    design: Design | None
    place: str | None
    period: str | None
    size: str | None
    evidence: list[Evidence]
    status: FindingStatus
    reason: str | None  # why it was rejected
    claim: str | None
    bearing: Bearing
    no_effect: bool
    second_hand: bool
    interested: bool
    outcome_unknown: bool  # a forecast whose date has passed


class Issue(BaseModel, frozen=True):
    """`direction` is about the motion, or the leading option. It is None until the weighing."""

    id: str
    text: str
    decisive: bool
    answer: str  # `lead`, then the memo's sentences
    direction: Direction | None
    certainty: Certainty | None
    reasons: list[str]  # what the certainty starts from, then each step down
    claims: list[str]
    lead: str
    findings: list[str]  # those that were weighed, the heaviest first


class Rating(BaseModel, frozen=True):
    """How one option fares on one issue."""

    issue: str
    direction: Direction
    certainty: Certainty | None


class Option(BaseModel, frozen=True):
    id: str
    text: str
    rank: int
    tied: bool = False  # with the one before, so that their order means nothing
    note: str | None = None  # what a protocol made of it, such as "vetoed"
    answers: list[Rating]


class Sentence(BaseModel, frozen=True):
    id: str
    text: str
    cites: list[str]
    inference: bool
    lead: str | None  # the verb that an action starts with


class Paragraph(BaseModel, frozen=True):
    heading: str
    sentences: list[Sentence]
    section: Place
    issue: str | None


class Coverage(BaseModel, frozen=True):
    documents: int
    documents_read: int
    passages: int
    passages_read: int
    sentences_dropped: int
    estimated: bool  # `passages` is
    in_full: bool
    gave_nothing: list[str]  # documents that were read


class Linchpin(BaseModel, frozen=True):
    """A source or precondition, and the verdict without it. `moot whatif` takes its `id`."""

    kind: str
    id: str
    text: str
    verdict: Verdict
    choice: str | None = None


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
    cites: list[str] = []  # claims or findings, whose numbers follow the text


class Section(BaseModel, frozen=True):
    heading: str
    entries: list[Entry]
    annex: bool = False  # it tells how the outcome was reached, and so follows the memo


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
    format: int = 1  # a brief of format 1 has no findings or memo, and is laid out as it was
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
    genre: Genre | None = None
    depth: Depth | None = None
    lean: Side | None = None
    certainty: Certainty | None = None
    lead: str = ""  # code's own few words, with which `answer` starts
    answer: str = ""
    notices: list[str] = []  # the warnings that a reader must see before the answer
    options: list[Option] = []
    choice: str | None = None
    issues: list[Issue] = []
    memo: list[Paragraph] = []
    findings: list[Finding] = []
    coverage: Coverage | None = None
    conditions: str | None
    evidence_base: str
    recommendation: str | None
    actions: list[Action]
    anchors: list[Claim]
    other_anchors: list[Claim]
    unproven: Claim | None
    open: list[Claim] = []  # their examination has not ended
    rejected: list[Claim]
    unknown: list[str]
    rounds: int
    ended_by: str
    warnings: list[str]
    usage: Usage
    models: dict[str, str] = {}  # by role
    cost: Cost | None = None
    linchpins: list[Linchpin] = []
    parent: str | None = None  # the version that this one refreshes
    outcome: str | None = None  # where a procedure, and not the anchors alone, decides
    sections: list[Section] = []  # what its protocol adds for a reader
    details: dict[str, Any] = {}  # and for a program

    @property
    def claims(self) -> list[Claim]:
        unproven = filter(None, [self.unproven])
        return [*self.anchors, *self.other_anchors, *unproven, *self.open, *self.rejected]

    def sentences(self, section: Place, issue: str | None = None) -> list[Sentence]:
        own = (part for part in self.memo if (part.section, part.issue) == (section, issue))
        return [sentence for part in own for sentence in part.sentences]
