"""What a small model says on the way to a frame or a finding. These are stored, as in `moves`."""

from typing import Literal

from moot_graph.moves.frame import Genre
from moot_graph.moves.payload import Payload, Side
from moot_graph.quote import Value


class Hypothesis(Value, frozen=True):
    """An issue as a statement that a sentence can bear out or deny."""

    issue: str  # its text
    statement: str = ""  # none where the issue asks what, or which
    side: Side = "for"  # of the motion, if the statement is true
    causal: bool = True
    effects: bool = False  # it asks what else the subject does. `side` is then that of a benefit


class Sketch(Payload, frozen=True):
    """A question taken apart."""

    verb = "assert"
    type: Literal["sketch"] = "sketch"
    genre: Genre
    subject: str = ""  # what a sentence must be about
    hypotheses: tuple[Hypothesis, ...] = ()
    options: tuple[str, ...] = ()

    @property
    def statements(self) -> list[str]:
        return [one.statement or one.issue for one in self.hypotheses]


class Note(Payload, frozen=True):
    """One word on one aspect of a sentence, a document or a statement."""

    verb = "stance"
    type: Literal["note"] = "note"
    on: str
    aspect: str
    answer: str
    confidence: float | None = None
