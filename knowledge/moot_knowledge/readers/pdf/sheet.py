"""What is printed on a page, and where. Places are in points, rightwards and downwards."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from PIL.Image import Image

from moot_knowledge.language.detection import UNSPACED, joint
from moot_knowledge.readers.tables import Cell

ILLEGIBLE = "\ufffd"
CAPTION = re.compile(
    r"(?:\w+ )?(?:table|tabelle|tab\.|exhibit|表) ?([A-Z]?[-.]?\d+(?:[-.]\d+)*|[IVX]+\b|[A-Z]\b)",
    re.I,
)
MARKER = re.compile(r"[^\w\s$€£¥%]|\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{1,4})[.)]|\[\d+\]|o|[⁰¹²³⁴-⁹]+")
# A year, or a number in brackets, heads a column as often as it fills one.
HEADS = re.compile(r"(?:19|20)\d\d(?:[-–/]\d{2,4})?\D{0,2}|\(\d\d?\)")
AMOUNT = re.compile(r"\W{0,4}\d[\W\d]*?(?:[^\W\d]{1,3}[\W\d]*?)?")
WIDE_EMS = 9
# Between baselines: the most in a wrapped cell, and the most where cells are centred on each other.
WRAPPED_EMS, STAGGERED_EMS = 1.5, 0.95
MOST_PIXELS = 12_000_000  # that OCR is given of a page
MARGIN = 0.09  # of a page's height, at its top and its foot


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def area(self) -> float:
        return max(0, self.right - self.left) * max(0, self.bottom - self.top)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def turned(self, quarters: int) -> "Box":
        """Its place once the page has been turned clockwise."""
        left, top, right, bottom = self
        for _ in range(quarters):
            left, top, right, bottom = -bottom, left, -top, right
        return Box(left, top, right, bottom)


class Rule(NamedTuple):
    """A straight line, across the page or down it."""

    at: float
    start: float
    end: float


@dataclass(slots=True, eq=False)
class Run:
    """Words on one baseline with no wide gap between them. No text: all of it is struck out."""

    text: str
    left: float
    right: float
    base: float
    size: float
    bold: bool = False
    ocr: bool = False
    order: int = 0  # in which the file draws it
    cell: int | None = None  # the table cell that the file's tags put it in

    @property
    def top(self) -> float:
        return self.base - 0.7 * self.size

    @property
    def bottom(self) -> float:
        return self.base + 0.1 * self.size

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, self.base - 0.3 * self.size

    @property
    def wide(self) -> bool:
        return self.right - self.left >= WIDE_EMS * self.size and not is_figure(self.text)


Row = list[Run]  # from left to right


@dataclass(eq=False)
class Table:
    left: float
    top: float
    right: float
    bottom: float
    rows: list[list[Cell]]  # none: it is a table, but which figure goes where is not sure
    header_rows: int = 0
    bold_header: bool = False
    ocr: bool = False
    caption: str = ""
    page: int = 0
    outer: bool = False  # it stands where a running head or foot would
    low: bool = False  # it ends so far down that it may go on in the next page or column

    @property
    def width(self) -> int:
        return sum(cell.columns for cell in self.rows[0]) if self.rows else 0


class Tagged(NamedTuple):
    """A table cell as the file's tags give it."""

    key: int
    heads: bool
    rows: int
    columns: int


@dataclass
class Sheet:
    """The text of a page that runs in one direction, turned upright."""

    box: Box
    runs: list[Run]
    across: list[Rule] = field(default_factory=list)
    down: list[Rule] = field(default_factory=list)
    shades: list[Box] = field(default_factory=list)
    tagged: Sequence[Sequence[Sequence[Tagged]]] = ()
    outer: set[Run] = field(default_factory=set)  # its first and last line, if they stand apart


class Page(NamedTuple):
    sheets: list[Sheet]  # the one with most text first
    unread: list[str]  # each part that was not read, by its kind
    picture: Image | None = None  # what is left for OCR


def is_figure(text: str) -> bool:
    return len(text) < 60 and bool(AMOUNT.fullmatch(text)) and not HEADS.fullmatch(text)


def pitch(above: Row, below: Row) -> float:
    return (below[0].base - above[0].base) / max(run.size for run in above + below)


def has_figures(row: Row) -> bool:
    return any(is_figure(run.text) for run in row[1:] or row)


def wraps(text: str) -> bool:
    """Whether a line looks like the rest of the one above it."""
    return text[:1].islower() or (len(text) > 12 and bool(UNSPACED.match(text)))


def has_room(line: Sequence[Run], below: Sequence[Run], width: float) -> bool:
    """Whether the next word would have fitted in a cell: if so, the line was ended, not wrapped."""
    word = below[0].text.partition(" ")[0]
    needed = (below[0].right - below[0].left) * (len(word) + 1) / max(1, len(below[0].text))
    return width - (line[-1].right - line[0].left) > needed + 0.5 * below[0].size


def around(items: Sequence[Run | Table]) -> Box:
    return Box(
        min(item.left for item in items),
        min(item.top for item in items),
        max(item.right for item in items),
        max(item.bottom for item in items),
    )


def overlap(one: Run | Table | Box, other: Run | Table | Box) -> float:
    return min(one.right, other.right) - max(one.left, other.left)


def rows_of(runs: Iterable[Run]) -> list[list[Run]]:
    """From the top down, each from left to right."""
    rows: list[list[Run]] = []
    for run in sorted(runs, key=lambda run: run.base):
        if rows and run.base - rows[-1][0].base < 0.45 * max(run.size, rows[-1][0].size):
            rows[-1].append(run)
        else:
            rows.append([run])
    return [sorted(row, key=lambda run: run.left) for row in rows]


def text_of(runs: Iterable[Run]) -> str:
    """A cell's or a caption's lines as one."""
    lines = [" ".join(run.text for run in row).strip() for row in rows_of(runs)]
    text = "".join(
        line + ("" if re.search(r"\w[-‐–/\xad]$", line) else joint(line, below))
        for line, below in pairwise([*lines, ""])
    )
    return " ".join(text.split())


def merged(rules: Iterable[Rule], slack: float = 2.5) -> list[Rule]:
    """Programs draw one line in many pieces, and some draw it double."""
    levels: list[list[Rule]] = []
    for rule in sorted(rules):
        if levels and rule.at - levels[-1][0].at <= slack:
            levels[-1].append(rule)
        else:
            levels.append([rule])
    found: list[Rule] = []
    for level in levels:
        at = level[0].at
        for _, start, end in sorted(level, key=lambda rule: rule.start):
            if found and found[-1].at == at and start <= found[-1].end + slack:
                found[-1] = Rule(at, found[-1].start, max(end, found[-1].end))
            else:
                found.append(Rule(at, start, end))
    return found
