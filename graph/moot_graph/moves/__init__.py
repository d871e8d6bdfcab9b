"""The moves of a debate, and the turn that records each.

These classes are the stored format. A field may be added with a default; any other change needs
a new `FORMAT` and a migration.
"""

import hashlib
from collections.abc import Iterable
from datetime import date, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from moot_graph.moves import corrections
from moot_graph.moves import deliberation as d
from moot_graph.moves.findings import Amendment, Reading, Selection
from moot_graph.moves.frame import Frame
from moot_graph.moves.memo import Acceptance, Manuscript, Memo, Proofreading
from moot_graph.moves.notes import Note, Sketch
from moot_graph.moves.payload import Hit, Payload, Side
from moot_graph.moves.rules import Depth, Rules
from moot_graph.moves.setup import Setup
from moot_graph.quote import Kind, Quote, Value

FORMAT = 2

Actor = Literal["model", "code", "person"]
Check = Literal["source", "case", "preconditions", "logic", "timeliness"]
CHECKS: tuple[Check, ...] = ("source", "case", "preconditions", "logic")


class Usage(Value, frozen=True):
    calls: int = 0
    prompt_tokens: int = 0
    cached_tokens: int = 0
    completion_tokens: int = 0
    seconds: float = 0

    @property
    def uncached_tokens(self) -> int:
        return self.prompt_tokens - self.cached_tokens

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(**{name: value + getattr(other, name) for name, value in self})

    @classmethod
    def total(cls, parts: Iterable["Usage"]) -> "Usage":
        """Without a value for each partial sum, since it is taken at every step."""
        every = list(parts)
        return cls(**{name: sum(getattr(one, name) for one in every) for name in cls.model_fields})


class Call(Value, frozen=True):
    """What a model turn adds. `refused` says what was wrong with each reply not taken."""

    model: str
    prompt_hash: str
    usage: Usage
    dollars: float | None = None  # what the reply cost when it was given, if its price is published
    external: bool = False  # moot does not run the model itself
    refused: tuple[str, ...] = ()
    view: str = ""  # digests of the model and of the first prompt, joined by a colon
    reply: str | None = None  # the word or the JSON that was taken
    shares: dict[str, float] | None = None
    recalled: str | None = None  # the earlier debate that got this reply


class Corpus(Value, frozen=True):
    """The documents in reach when the debate opened."""

    collection: str
    documents: int
    publishers: dict[str, int] = Field(default_factory=dict)
    earliest: str | None = None
    latest: str | None = None
    undated: int = 0
    embedding_model: str = ""


class Prices(Value, frozen=True):
    """For a million tokens. Cached prompt tokens cost the same as others unless set."""

    prompt: float = Field(0, ge=0, allow_inf_nan=False)
    cached: float | None = Field(None, ge=0, allow_inf_nan=False)
    completion: float = Field(0, ge=0, allow_inf_nan=False)
    currency: str = Field("USD", min_length=1, max_length=12)

    def of(self, usage: Usage) -> float:
        cached = self.prompt if self.cached is None else self.cached
        read = usage.uncached_tokens * self.prompt + usage.cached_tokens * cached
        return round((read + usage.completion_tokens * self.completion) / 1e6, 8)


class Prior(Value, frozen=True):
    """An earlier debate's claim, for `side` to make again."""

    origin: str  # the node of the claim that was first argued
    question: str
    collection: str
    settled: date
    side: Side
    statement: str
    hit: Hit
    objection: Quote | None = None  # what has overturned it since
    calls: tuple[Call, ...] = ()  # its examination, whose questions need not be asked again


class Open(Payload, frozen=True):
    verb = "open"
    type: Literal["open"] = "open"
    question: str
    protocol: str = "triad"
    stance: Side = "for"
    as_of: date
    rules: Rules = Rules()
    corpus: Corpus
    warnings: tuple[str, ...] = ()
    parent: str | None = None
    outside: tuple[str, ...] = ()  # the outside sources that it may ask
    checks: tuple[Check, ...] = CHECKS  # those that an anchor must have been through
    prices: Prices | None = None
    focus: float | None = None  # None: the embedding model's own
    key: str | None = None  # names the request, so that a repeat of it finds this debate
    priors: tuple[Prior, ...] = ()  # the parent's claims
    calls: tuple[Call, ...] = ()  # the parent's replies that still hold
    frame: Frame | None = None  # the parent's, which holds if this too is heard thoroughly
    setup: Setup = Setup()
    reusable: bool = False  # its anchors may be priors, though they pass fewer checks
    precedents: tuple[corrections.Precedent, ...] = ()
    heads: tuple[str, ...] = ()  # those that were in use


class Sitting(Payload, frozen=True):
    """The depth at which it is heard, and the models as they were known then."""

    verb = "observe"
    type: Literal["sitting"] = "sitting"
    depth: Depth
    context_tokens: int  # the least of any role
    models: dict[str, str]  # by role
    prices: Prices | None = None  # the dearest role's, where all are known


class Shelf(Payload, frozen=True):
    """How much there is to read, and what arguing over it is expected to take."""

    verb = "observe"
    type: Literal["shelf"] = "shelf"
    documents: dict[str, str]  # each one's path, by its id
    characters: int
    passages: int
    estimated: bool = False  # there are too many documents to count their passages
    expected: Usage = Usage()
    cost: float | None = None  # of what is expected, where the prices are known
    currency: str = "USD"


class Retrieval(Payload, frozen=True):
    verb = "observe"
    private = True
    type: Literal["retrieval"] = "retrieval"
    purpose: str
    query: str
    hits: tuple[Hit, ...]
    unmet: tuple[str, ...] = ()  # words of the question that no sentence near it has


class Priors(Payload, frozen=True):
    verb = "observe"
    type: Literal["priors"] = "priors"
    priors: tuple[Prior, ...]


class TracedWork(Value, frozen=True):
    """A work that a quote cites or comes from, by its DOI or else its title."""

    cited: str
    is_doi: bool
    relied_on: bool
    status: Literal[
        "found", "retracted", "doubted", "registered", "ambiguous", "absent", "unchecked"
    ]
    note: str
    snapshots: tuple[str, ...]


class Trace(Payload, frozen=True):
    """What the outside sources say of a finding's quotes, or of those of a claim without any."""

    verb = "observe"
    type: Literal["trace"] = "trace"
    claim: str  # or the finding's id
    works: tuple[TracedWork, ...] = ()
    read: tuple[str, ...] = ()  # the snapshots that were searched, so that they go with the debate
    hits: tuple[Hit, ...] = ()
    warnings: tuple[str, ...] = ()


class Similarity(Payload, frozen=True):
    """Pairs of claims that say the same, and pairs in which the first assumes the second."""

    verb = "observe"
    type: Literal["similarity"] = "similarity"
    same: tuple[tuple[str, str], ...] = ()
    depends: tuple[tuple[str, str], ...] = ()


class Failure(Payload, frozen=True):
    """A role's replies to one step were all unusable."""

    verb = "observe"
    type: Literal["failure"] = "failure"
    cause: str
    passage: Quote | None = None  # that a content filter blocked: the debate goes on without it
    divided: bool = False  # what it was shown is put to it again in parts, so nothing is lost yet


class Halt(Payload, frozen=True):
    """The debate pauses: a person stopped it, a role's server is out, or it awaits a ruling."""

    verb = "observe"
    type: Literal["halt"] = "halt"
    status: Literal["stopped", "incomplete", "suspended"]
    cause: str


class Framing(Payload, frozen=True):
    verb = "assert"
    type: Literal["framing"] = "framing"
    proposition: str


class Leads(Payload, frozen=True):
    """What each side will search for. Leads are queries, never evidence."""

    verb = "assert"
    type: Literal["leads"] = "leads"
    leads: dict[Side, tuple[str, ...]]
    subject: str = ""  # the everyday term for what the motion is about


class Claim(Payload, frozen=True):
    verb = "assert"
    type: Literal["claim"] = "claim"
    id: str
    round: int
    statement: str
    evidence: tuple[Quote, ...] = Field(min_length=1)
    revises: str | None = None
    draft_fault: str | None = None  # why the quote's own words replaced the author's
    prior: Prior | None = None  # without its calls
    examiner: str | None = None  # None: the other side
    tag: str | None = None  # its kind of argument, from the taxonomy
    rating: d.Rating | None = None
    issue: str | None = None
    option: str | None = None  # which its side is about
    findings: tuple[str, ...] = ()  # whose quotes are its evidence


class Precondition(Value, frozen=True):
    text: str
    essential: bool
    quote: Quote | None = None  # without one it is an assumption


class Detail(Payload, frozen=True):
    """The rest of a claim, written once it has passed the first layer. None means missing."""

    verb = "assert"
    type: Literal["detail"] = "detail"
    claim: str
    rationale: str | None = None
    place: str | None = None
    year: int | None = None
    limitation: Quote | None = None
    preconditions: tuple[Precondition, ...] = ()


class Action(Value, frozen=True):
    verb: str
    text: str
    anchors: tuple[str, ...] = Field(min_length=1)


class Conclusion(Payload, frozen=True):
    verb = "assert"
    type: Literal["conclusion"] = "conclusion"
    actions: tuple[Action, ...] = Field(min_length=1)


class Challenge(Payload, frozen=True):
    verb = "challenge"
    type: Literal["challenge"] = "challenge"
    id: str
    target: str
    check: Check
    ground: str
    text: str
    quote: Quote | None = None
    preconditions: tuple[int, ...] = ()  # those of the target's that it stresses
    objection: str | None = None  # the person's words that it takes up
    findings: tuple[str, ...] = ()  # those of the target's that it concerns. Empty: all


class MetaQuestion(Payload, frozen=True):
    """Is the detail that `challenge` attacks a core premise of `claim`?"""

    verb = "ask"
    type: Literal["meta"] = "meta"
    claim: str
    challenge: str


class Adjourn(Payload, frozen=True):
    """A person asks for the brief now."""

    verb = "ask"
    type: Literal["adjourn"] = "adjourn"


class Screening(Payload, frozen=True):
    """An author's reading of a sentence, before choosing what to cite."""

    verb = "stance"
    private = True
    type: Literal["screening"] = "screening"
    quote: str
    bearing: Side | Literal["beside"]
    confidence: float | None = None


class Pass(Payload, frozen=True):
    """A side has nothing to claim in this round."""

    verb = "stance"
    type: Literal["pass"] = "pass"
    round: int


class Cleared(Payload, frozen=True):
    """The examiner ran a check and has no objection."""

    verb = "stance"
    type: Literal["cleared"] = "cleared"
    claim: str
    check: Check
    note: str = ""


class Response(Payload, frozen=True):
    verb = "stance"
    type: Literal["response"] = "response"
    claim: str
    position: Literal["concede", "hold", "revise"]
    text: str = ""
    evidence: tuple[Quote, ...] = ()  # with which it answers


class Judgment(Payload, frozen=True):
    """One narrow answer about a claim. `confidence` is None without log-probabilities."""

    verb = "rule"
    type: Literal["judgment"] = "judgment"
    claim: str
    aspect: Literal["support", "bearing", "kind", "core"]
    answer: Side | Kind | Literal["beside", "yes", "no"]
    confidence: float | None = None
    reason: str = ""


class Ruling(Payload, frozen=True):
    verb = "rule"
    type: Literal["ruling"] = "ruling"
    challenge: str
    upheld: bool
    reason: str
    rejects: tuple[str, ...] = ()  # evidence that does not bear the claim
    caveat: bool = False  # dismissed, but the reader should know
    spares: tuple[str, ...] = ()  # findings that are still weighed, though their claim falls


class Several(Payload, frozen=True):
    """One reply that makes many moves, as when a referee rules on six claims at once."""

    verb = "stance"
    type: Literal["several"] = "several"
    moves: tuple[
        Annotated[
            Frame | Reading | Amendment | Claim | Detail | Challenge | Cleared | Response
            | Judgment | Ruling | Similarity | Pass | d.Move,
            Field(discriminator="type"),
        ],
        ...,
    ]  # fmt: skip


class Close(Payload, frozen=True):
    verb = "close"
    type: Literal["close"] = "close"
    status: Literal["complete", "incomplete"]
    brief: dict[str, Any]
    markdown: str


Move = Annotated[
    Open
    | Sitting
    | Shelf
    | Sketch
    | Note
    | Frame
    | Selection
    | Reading
    | Amendment
    | Several
    | Manuscript
    | Proofreading
    | Memo
    | Acceptance
    | Retrieval
    | Priors
    | Trace
    | Similarity
    | Failure
    | Halt
    | Framing
    | Leads
    | Claim
    | Detail
    | Conclusion
    | Challenge
    | MetaQuestion
    | Adjourn
    | Screening
    | Pass
    | Cleared
    | Response
    | Judgment
    | Ruling
    | Close
    | d.Move
    | corrections.Move,
    Field(discriminator="type"),
]


class Turn(Value, frozen=True):
    format: int = FORMAT
    debate: str
    seq: int
    key: str  # names the step, so that no step is recorded twice
    previous: str
    time: datetime
    actor: Actor
    role: str
    audience: tuple[str, ...] = ("all",)
    move: Move
    call: Call | None = None
    hash: str = ""

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.move.moves if isinstance(self.move, Several) else (self.move,)

    @property
    def body(self) -> str:
        """What is stored, and what `hash` covers."""
        return self.model_dump_json(exclude={"hash"})

    def sealed(self) -> Self:
        return self.model_copy(update={"hash": hashlib.sha256(self.body.encode()).hexdigest()})
