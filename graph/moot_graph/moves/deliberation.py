"""The moves that the council, the panel and the review add. They are stored, as in `moves`."""

from typing import Any, Literal

from pydantic import Field

from moot_graph.moves.payload import Hit, Payload
from moot_graph.moves.setup import Persona
from moot_graph.quote import Quote, Value


class Plans(Payload, frozen=True):
    verb = "assert"
    type: Literal["plans"] = "plans"
    plans: tuple[str, ...]


class Rating(Payload, frozen=True):
    """A role's view of a plan. Plans are numbered from 1, and 0 is to do none of them."""

    verb = "stance"
    type: Literal["rating"] = "rating"
    plan: int
    confidence: float = Field(ge=0, le=1)
    safety: int = Field(ge=0, le=10)
    financial: int = Field(ge=0, le=10)
    reason: str = ""
    claim: str | None = None  # the statement that it goes with. The Auditor's have none


class Audit(Payload, frozen=True):
    """One reading of whether a quote shows a plan to cross a red line."""

    verb = "rule"
    type: Literal["audit"] = "audit"
    plan: int
    red_line: str
    quote: Quote
    finding: Literal["breach", "kept", "unclear"]
    reason: str = ""
    basis: str | None = None  # the finding whose first quote it is


class Contradiction(Payload, frozen=True):
    """Two findings that cannot both be true."""

    verb = "rule"
    type: Literal["contradiction"] = "contradiction"
    one: str
    other: str
    reason: str = ""


class Ballot(Payload, frozen=True):
    """A higher share ranks a plan higher."""

    verb = "stance"
    type: Literal["ballot"] = "ballot"
    shares: dict[int, float]
    reason: str = ""


class Notice(Payload, frozen=True):
    """What came of calling the webhook."""

    verb = "observe"
    type: Literal["notice"] = "notice"
    attempts: int
    fault: str | None = None


class Decision(Payload, frozen=True):
    """A person's ruling on an escalated debate."""

    verb = "rule"
    type: Literal["decision"] = "decision"
    plan: int
    by: str
    reason: str
    token: str | None = None  # the name of the access token that it came with


class Seating(Payload, frozen=True):
    verb = "observe"
    type: Literal["seating"] = "seating"
    personas: tuple[Persona, ...]


class Advice(Payload, frozen=True):
    """A colleague points a persona to a sentence."""

    verb = "stance"
    type: Literal["advice"] = "advice"
    to: str
    quote: str
    note: str | None

    def audience(self, role: str) -> tuple[str, ...]:
        return role, self.to


class Rebuttal(Payload, frozen=True):
    """What its author grants a claim, and what it still doubts."""

    verb = "stance"
    type: Literal["rebuttal"] = "rebuttal"
    claim: str
    concession: str
    doubt: str | None
    own_words: bool  # False where code had to put the concession


class Appraisal(Payload, frozen=True):
    """How much a claim counts with a persona."""

    verb = "stance"
    type: Literal["appraisal"] = "appraisal"
    claim: str
    weight: float = Field(ge=0, le=1)


class Reflection(Payload, frozen=True):
    verb = "stance"
    type: Literal["reflection"] = "reflection"
    round: int
    confidence: float = Field(ge=0, le=1)  # that the motion holds, or that `option` is the best
    would_change: str | None
    reason: str | None = None
    option: str | None = None
    claims: tuple[str, ...] = ()  # on which `reason` rests


class Tool(Value, frozen=True):
    name: str  # as `server.tool`
    description: str
    parameters: dict[str, Any]


class Toolkit(Payload, frozen=True):
    """The tools that a role may call, and why others that it should have are missing."""

    verb = "observe"
    type: Literal["toolkit"] = "toolkit"
    tools: tuple[Tool, ...]
    gaps: tuple[str, ...] = ()


class ToolCall(Payload, frozen=True):
    verb = "ask"
    type: Literal["call"] = "call"
    tool: str
    arguments: dict[str, Any]


class ToolResult(Payload, frozen=True):
    """A result's snapshot and its sentences nearest to what was asked, or else the gap."""

    verb = "observe"
    type: Literal["result"] = "result"
    call: ToolCall
    document: str | None = None
    sha256: str | None = None
    hits: tuple[Hit, ...] = ()
    gap: str | None = None
    shared: bool = False  # whether every role's searches now reach it

    def audience(self, role: str) -> tuple[str, ...]:
        return ("all",) if self.shared else (role,)


class FollowUp(Payload, frozen=True):
    """A moderator's or a questioner's question. One that is `to` nobody says that none is left."""

    verb = "ask"
    type: Literal["follow_up"] = "follow_up"
    kind: Literal["gap", "contradiction"] = "gap"
    question: str = ""
    to: str | None = None
    tool: str | None = None


class Draft(Payload, frozen=True):
    verb = "assert"
    type: Literal["draft"] = "draft"
    cause: str
    claim: str  # the finding that shows it
    action: str
    chain: tuple[str, ...] = ()  # the findings that lead from it to the event, in order


class Explanation(Payload, frozen=True):
    """What part a finding has in the event that a review is about."""

    verb = "rule"
    type: Literal["explanation"] = "explanation"
    finding: str
    part: Literal["cause", "link", "against", "excludes", "none"]  # "excludes" another cause
    reason: str = ""


class Signoff(Payload, frozen=True):
    """Whether a draft represents a specialist's data, or whether its action follows."""

    verb = "stance"
    type: Literal["signoff"] = "signoff"
    aspect: Literal["represents", "follows"]
    agrees: bool
    reason: str = ""


Move = (
    Plans | Rating | Audit | Contradiction | Ballot | Notice | Decision
    | Seating | Advice | Rebuttal | Appraisal | Reflection
    | Toolkit | ToolCall | ToolResult | FollowUp | Draft | Explanation | Signoff
)  # fmt: skip
