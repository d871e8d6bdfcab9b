"""What a remote caller may ask for. No field names a path, a model or a command."""

from datetime import date
from typing import Annotated, Any

from pydantic import Field

from moot.protocol_list import PROTOCOLS
from moot.requests.frame_draft import Choices, Issues
from moot.requests.protocol_options import Options
from moot.requests.validation import MAX_QUESTION_CHARACTERS
from moot.session import Session
from moot.settings import Settings
from moot_graph.moves.payload import Side
from moot_graph.moves.rules import MAX_ROUNDS, Depth
from moot_graph.quote import Value
from moot_graph.state import Debate

Text = Annotated[str, Field(min_length=1, max_length=MAX_QUESTION_CHARACTERS)]
Name = Annotated[str, Field(min_length=1, max_length=4096)]


class Asked(Value, frozen=True):
    """What is left null comes from the server's settings."""

    collection: Name | None = None
    as_of: date | None = None
    depth: Depth | None = None
    rounds: int | None = Field(None, ge=1, le=MAX_ROUNDS)
    scope: list[Name] | None = Field(None, max_length=100)
    sources: list[Name] | None = Field(None, max_length=100)
    max_age: float | None = Field(None, gt=0, le=2000)
    max_cost: float | None = Field(None, gt=0, allow_inf_nan=False)

    def arguments(self) -> dict[str, Any]:
        return self.model_dump(exclude_none=True)

    def within(self, settings: Settings) -> dict[str, Any]:
        given = self.arguments()
        # The money is the operator's, so a caller can only lower their limit.
        if self.max_cost and (most := settings.rules.max_cost):
            given["max_cost"] = min(self.max_cost, most)
        return given

    async def open(self, session: Session, key: str | None = None) -> Debate:
        return await session.open(**self.within(session.settings), key=key)


class DebateRequest(Asked, Options, frozen=True):
    question: Text
    protocol: Name = Field("triad", json_schema_extra={"enum": [*PROTOCOLS]})
    stance: Side = "for"
    priors: bool | None = None


class FrameRequest(Asked, frozen=True):
    question: Text
    issues: Issues | None = None
    options: Choices | None = None


class CheckRequest(Asked, frozen=True):
    statement: Text

    def arguments(self) -> dict[str, Any]:
        given = super().arguments()
        return {"question": given.pop("statement"), "protocol": "check", **given}


class RulingRequest(Value, frozen=True):
    approve: bool
    by: Text
    reason: Text
    plan: int | None = Field(None, ge=1, le=100)
