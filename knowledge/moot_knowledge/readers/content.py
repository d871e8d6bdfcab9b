"""What a reader makes of a file, whatever its format."""

import re
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import starmap
from typing import NamedTuple

from moot_knowledge.ingestion.metadata import Fields
from moot_knowledge.readers.blocks import Block, Shape, Table
from moot_knowledge.readers.file_text import Unreadable, clean

MAX_CHARACTERS = 10_000_000
TOO_LONG = f"it is too large: over {MAX_CHARACTERS:,} characters of text. Split it"
# Stands for a footnote's mark until its text is written. Unicode keeps these two for such use.
ANCHOR = re.compile("\ufdd0\\d+\ufdd1")
# Where something was cut out; where a space must then part two words; and where a picture stood.
CUT, SPACED, GAP = "\ufdd2", "\ufdd3", "\ufffc"
SEAM = re.compile(
    rf"([^\s{CUT}{SPACED}]?)( ?[{CUT}{SPACED}][ {CUT}{SPACED}]*)(?=(.?.?))", re.DOTALL
)
STROKED = re.compile("(?:[^\n][\u0335\u0336])+")  # struck out letter by letter, as on social media
STRUCK, HIDDEN = "struck-out passage", "hidden passage"
SUPERSCRIPT = str.maketrans("0123456789-−–+()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺⁽⁾")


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
    note: str | None = None  # names the parts that were not read
    # Where the file holds many documents: this one's line, and its id if it has one.
    line: int | None = None
    record: str | None = None
    part: str | None = None  # of a mailbox's message or an attachment: its name within the file


class BadRecord(NamedTuple):
    line: int
    cause: str


def raised(text: str) -> str:
    """Superscript digits stay raised, so that 10³ does not become 103."""
    if re.fullmatch(r"[-−–+(), ]*\d[-−–+(), \d]*", text):
        return text.translate(SUPERSCRIPT)
    return f"^({text.strip()})" if re.match(r"[-−+]?\d\S*$", text) else text


def mended(text: str) -> str:
    """Closes each cut as an editor would: one space between words, and none before a stop."""

    def close(seam: re.Match[str]) -> str:
        before, cut, after = seam.groups()
        if not after or re.match(r"\n|[.,;:!?)](?:\s|$)", after):
            return before
        spaced = SPACED in cut and before.isalnum() and (after[0].isalnum() or after[0] in "$€£")
        return before + " " * (spaced or " " in cut)

    return SEAM.sub(close, text) if CUT in text or SPACED in text else text


class Builder:
    """Lays out blocks as plain text, for the formats that are not text themselves."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.ocr = False  # whether the text now being added was read from a picture
        self.tables = 0
        self._marks: list[Mark] = []
        self._pieces: list[str] = []
        self._length = 0
        self._keys: dict[Hashable, str] = {}
        self._anchors: dict[str, int] = {}
        self._footnotes: list[tuple[str, str, int | None, str | None, bool]] = []
        self._unread: dict[str, list[str]] = defaultdict(list)
        self._notes: list[str] = []

    def begin(self, text: str) -> None:
        """The blocks follow `text`, which is kept as it is."""
        self._pieces, self._length = [text], len(text)

    def mark(self, page: int | None = None, locator: str | None = None) -> None:
        """Says where the text that follows is found."""
        self._marks.append(Mark(self._length, page, locator))

    def add(
        self,
        shape: Shape,
        text: str,
        speaker: str | None = None,
        *,
        level: int = 1,
        table: Table | None = None,
    ) -> None:
        if length := self._write("\n\n" if self._length else "", text):
            level = level if shape == "heading" else 0
            start = self._length - length
            self.blocks.append(
                Block(shape, start, self._length, speaker, level, table, None, self.ocr)
            )

    def keep(self, text: str) -> None:
        """Text that is never cited, such as a table of contents."""
        self._write("\n\n" if self._length else "", text)

    def extend(self, text: str, joint: str = " ") -> None:
        """Goes on with the last block."""
        if self._write(joint, text):
            last = self.blocks[-1]
            self.blocks[-1] = last._replace(end=self._length, ocr=last.ocr or self.ocr)

    def anchor(self, key: Hashable) -> str:
        """What to put in a block's or a cell's text in place of the mark of the footnote `key`."""
        return self._keys.setdefault(key, f"\ufdd0{len(self._keys)}\ufdd1")

    def footnote(
        self, key: Hashable, text: str, page: int | None = None, locator: str | None = None
    ) -> None:
        """Footnotes go after all other text, so that they cut no paragraph in two."""
        self._footnotes.append((self.anchor(key), text, page, locator, self.ocr))

    def unread(self, kind: str, place: str = "") -> None:
        """Counts a part that was not read, such as a "chart". Its plural must be regular."""
        self._unread[kind].append(place)

    def unstroked(self, text: str) -> str:
        if "\u0336" not in text and "\u0335" not in text:
            return text
        text, cuts = STROKED.subn(CUT, text)
        self._unread[STRUCK] += [""] * cuts
        return mended(text)

    def note(self, clause: str) -> None:
        """Anything else that the report must say, worded to follow "In report.pdf, "."""
        self._notes.append(clause)

    def content(self, fields: Fields | None = None) -> Content:
        for anchor, text, page, locator, ocr in self._footnotes:
            count, self.ocr = len(self.blocks), ocr
            self.mark(page, locator)
            self.add("footnote", text)
            if len(self.blocks) > count:
                self.blocks[-1] = self.blocks[-1]._replace(anchor=self._anchors.get(anchor))
        self._footnotes.clear()
        parts = ", ".join(starmap(_counted, self._unread.items()))
        note = "; ".join(
            filter(None, [*dict.fromkeys(self._notes), parts and f"moot did not read {parts}"])
        )
        text = "".join(self._pieces)
        return Content(text, tuple(self.blocks), tuple(self._marks), fields or {}, note or None)

    def _write(self, joint: str, text: str) -> int:
        """Gives the length of `text` as written."""
        text = _flat(text)
        if "\ufdd0" in text:
            text = self._anchored(text, self._length + len(joint))
        if text:
            self._pieces += (joint, text)
            self._length += len(joint) + len(text)
            if self._length > MAX_CHARACTERS:
                raise Unreadable(TOO_LONG)
        return len(text)

    def _anchored(self, text: str, start: int) -> str:
        """`text` less its anchors, whose offsets are kept."""
        kept, *rest = re.split(f" ?({ANCHOR.pattern})", text)
        for anchor, after in zip(rest[::2], rest[1::2], strict=True):
            self._anchors.setdefault(anchor, start + len(kept) if kept else self._length)
            kept += after if kept else after.lstrip()
        return kept


def _counted(kind: str, places: list[str]) -> str:
    named = _flat(", ".join(dict.fromkeys(filter(None, places))))
    plural = "es" if kind.endswith("x") else "s"
    return f"{len(places)} {kind}{plural * (len(places) > 1)}" + (named and f" ({named})")


def _flat(text: str) -> str:
    return " ".join(clean(text).replace("\xad", "").split())
