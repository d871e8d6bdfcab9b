"""What a small model says on the way to a frame or a finding. These are stored, as in `moves`."""

from typing import Literal

from moot_graph.moves.frame import Genre
from moot_graph.moves.payload import Payload


class Sketch(Payload, frozen=True):
    """A question taken apart, into statements that a sentence can bear out or deny."""

    verb = "assert"
    type: Literal["sketch"] = "sketch"
    genre: Genre
    subject: str = ""  # what a sentence must be about
    statements: tuple[str, ...] = ()
    options: tuple[str, ...] = ()


class Note(Payload, frozen=True):
    """One word on one aspect of a sentence, a document or a statement."""

    verb = "stance"
    type: Literal["note"] = "note"
    on: str
    aspect: str
    answer: str
    confidence: float | None = None
