"""What a reader makes of a file, whatever its format."""

from dataclasses import dataclass, field
from typing import NamedTuple

from moot_knowledge.ingestion.metadata import Fields
from moot_knowledge.readers.blocks import Block, Shape
from moot_knowledge.readers.file_text import Unreadable, clean

MAX_CHARACTERS = 10_000_000
TOO_LONG = f"it is too large: over {MAX_CHARACTERS:,} characters of text. Split it"
SUPERSCRIPT = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")


class Mark(NamedTuple):
    """Where in the file the text from `offset` on is found."""

    offset: int
    page: int | None = None
    locator: str | None = None


@dataclass(frozen=True)
class Content:
    text: str
    blocks: tuple[Block, ...]
    marks: tuple[Mark, ...] = ()
    fields: Fields = field(default_factory=dict)
    note: str | None = None  # a part of it that could not be read
    # Where the file holds many documents: this one's line, and its id if it has one.
    line: int | None = None
    record: str | None = None


class BadRecord(NamedTuple):
    line: int
    cause: str


def raised(text: str) -> str:
    """Superscript digits stay raised, so that 10³ does not become 103."""
    return text.translate(SUPERSCRIPT) if text.strip("-−, ").replace(",", "").isdigit() else text


class Builder:
    """Lays out blocks as plain text, for the formats that are not text themselves."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._marks: list[Mark] = []
        self._pieces: list[str] = []
        self._length = 0

    def mark(self, page: int | None = None, locator: str | None = None) -> None:
        """Says where the text that follows is found."""
        self._marks.append(Mark(self._length, page, locator))

    def add(self, shape: Shape, text: str, speaker: str | None = None) -> None:
        if text := _flat(text):
            self._write("\n\n" if self.blocks else "", text)
            self.blocks.append(Block(shape, self._length - len(text), self._length, speaker))

    def extend(self, text: str, joint: str = " ") -> None:
        """Goes on with the last block."""
        if text := _flat(text):
            self._write(joint, text)
            self.blocks[-1] = self.blocks[-1]._replace(end=self._length)

    def content(self, fields: Fields | None = None) -> Content:
        text = "".join(self._pieces)
        return Content(text, tuple(self.blocks), tuple(self._marks), fields or {})

    def _write(self, joint: str, text: str) -> None:
        self._pieces += (joint, text)
        self._length += len(joint) + len(text)
        if self._length > MAX_CHARACTERS:
            raise Unreadable(TOO_LONG)


def _flat(text: str) -> str:
    return " ".join(clean(text).replace("\xad", "").split())
