"""What is asked, and the issues on which the answer turns. It is stored, as in `moves`."""

from typing import Literal

from pydantic import Field

from moot_graph.moves.payload import Payload
from moot_graph.quote import Value

Genre = Literal["proposal", "fact", "choice", "open"]
MAX_ISSUES, MAX_OPTIONS = 12, 8


class Issue(Value, frozen=True):
    id: str  # I1, I2, …
    text: str  # a question
    decisive: bool = True
    causal: bool = True  # it asks what something does, and not how things stand
    searches: tuple[str, ...] = ()  # for both sides. They are queries, never evidence


class Option(Value, frozen=True):
    """One of a choice's options, or a candidate answer to an open question."""

    id: str  # X1, X2, …
    text: str


class Frame(Payload, frozen=True):
    """A later frame replaces an earlier one, as when the reading has found candidate answers."""

    verb = "assert"
    type: Literal["frame"] = "frame"
    genre: Genre
    motion: str  # what "for" bears out. With options, what the best of them would be best at
    issues: tuple[Issue, ...] = Field(min_length=1, max_length=MAX_ISSUES)
    options: tuple[Option, ...] = Field((), max_length=MAX_OPTIONS)
    main: str | None = None  # the issue without which nothing is decided
    language: str = ""  # the question's, by its English name. Empty where no model has said
