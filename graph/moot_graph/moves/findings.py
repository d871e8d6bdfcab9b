"""What was read, and what was found in it. These are stored, as in `moves`."""

from typing import Literal

from pydantic import Field

from moot_graph.moves.payload import Payload, Side
from moot_graph.quote import Kind, Quote, Value

Design = Literal[
    "randomised",
    "comparison group",
    "before and after",
    "measurement",
    "model",
    "survey",
    "review",
    "statement",
]
# Direct: the very thing asked. Indirect: that thing, for other people or in another setting.
# Background: something else, which weighs nothing. A caution corrects or undermines a source.
Bearing = Literal["direct", "indirect", "background", "caution"]
MAX_QUOTES = 4
RETRACTED = "it rests on a retracted work"


class Finding(Value, frozen=True):
    """What a few sentences of one document show on one issue. What they don't give is None."""

    id: str  # F1.1, F1.2, …: the reading that found it, and its place there
    issue: str
    text: str
    evidence: tuple[Quote, ...] = Field(min_length=1)
    side: Side | None = None  # of the motion, or of `option`
    option: str | None = None
    ranking: tuple[str, ...] = ()  # the options that it compares, the best first
    bearing: Bearing = "direct"
    kind: Kind = "result"
    no_effect: bool = False  # an effect was looked for and not found
    study: str | None = None  # findings of one study are one source. None: its document
    design: Design | None = None
    place: str | None = None  # who was studied, and where
    period: str | None = None
    size: str | None = None
    imprecise: bool = False
    interested: bool = False
    second_hand: bool = False
    retracted: bool = False  # set on one that no claim rests on, which no ruling can fell
    draft_fault: str | None = None  # why the quote's own words replaced the reader's

    @property
    def source(self) -> str:
        """Findings are independent only when this differs."""
        return self.source_name.casefold()

    @property
    def source_name(self) -> str:
        first = self.evidence[0]
        return self.study or first.origin or first.document


class Selection(Payload, frozen=True):
    """What will be read, in one call for each batch. An id names a text that never changes."""

    verb = "observe"
    type: Literal["selection"] = "selection"
    batches: tuple[tuple[str, ...], ...]  # of passages' ids, or of sentences'
    whole: bool = False  # they are all that there is


class Reading(Payload, frozen=True):
    verb = "assert"
    type: Literal["reading"] = "reading"
    passages: tuple[str, ...]  # the ids of those that the model saw, in whole or in part
    findings: tuple[Finding, ...] = ()


class Amendment(Payload, frozen=True):
    """A finding as it is to be taken from now on."""

    verb = "rule"
    type: Literal["amendment"] = "amendment"
    finding: Finding
    reason: str
