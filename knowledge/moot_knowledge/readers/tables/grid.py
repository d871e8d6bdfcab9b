"""A table's cells in their places, and what kind of value each holds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from moot_knowledge.readers.content import ANCHOR
from moot_knowledge.readers.file_text import Unreadable

MAX_CELLS = 5_000_000
TOO_MANY = f"it is too large: over {MAX_CELLS:,} cells in one table. Split it"
MAX_SPAN = 1000
ROWS_SAMPLED = 50

Kind = Literal["none", "date", "figure", "words"]
NUMBER = r"[-+−–<>≤≥~±(]? ?[$€£¥]? ?[-−]?[.,]?\d"
KINDS: dict[Kind, re.Pattern[str]] = {
    "none": re.compile(r"[-–—.…?*:]*|#[A-Z/0]+[!?]?|(?i:n[/.]?a\.?|nan|null|n\.d\.)"),
    # Years and dates are told from figures because they head columns too.
    "date": re.compile(r"(?:19|20)\d\d(?:[-–/.]\d{1,4}){0,2}|\d\d?[-/.]\d\d?[-/.](?:19|20)?\d\d"),
    # With its interval or share, a note's letter, or a short unit: 82 (62.1), 0.37a, 40 km.
    "figure": re.compile(
        rf"{NUMBER}[\d.,'’ ]*+(?:[eE][-+]?\d+)?%?\)?(?: ?(?:[a-z]{{1,2}}|[€£$*†‡]+))?"
        rf"(?: ?[(\[±] ?{NUMBER}.*|/\d+(?: .*)?)?"
    ),
}


class Cell(NamedTuple):
    """As in HTML, the cells that a span covers are left out of their rows."""

    text: str
    rows: int = 1
    columns: int = 1
    strong: bool = False  # bold, or marked as a header


class Row(NamedTuple):
    """A merged cell's text is in each place that it covers."""

    number: int
    cells: list[str]
    wide: tuple[int, ...] = ()  # the columns that go on with the cell to their left
    tall: tuple[int, ...] = ()  # and those that go on with the cell above
    strong: bool = False
    gap: bool = False  # an empty row comes before it

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def own(self) -> list[int]:
        """The columns in which a filled cell starts."""
        return [n for n, cell in enumerate(self.cells) if cell and n not in self.wide]

    def kinds(self) -> set[Kind]:
        return {kind(cell) for cell in self.cells}

    def only(self, columns: Sequence[int]) -> "Row":
        kept = [n for n in columns if n < len(self.cells)]
        wide = tuple(m for m, n in enumerate(kept) if m and n in self.wide)
        tall = tuple(m for m, n in enumerate(kept) if n in self.tall)
        return self._replace(cells=[self.cells[n] for n in kept], wide=wide, tall=tall)


def kind(cell: str) -> Kind:
    cell = bare(cell)
    return next((name for name, pattern in KINDS.items() if pattern.fullmatch(cell)), "words")


def bare(cell: str) -> str:
    return ANCHOR.sub("", cell)


def columns_of(wanted: Kind, rows: Sequence[Row]) -> list[int]:
    """The columns in which most values are of that kind."""
    sample = rows[:ROWS_SAMPLED]
    found = []
    for n in range(max((len(row.cells) for row in sample), default=0)):
        kinds = [kind(row.at(n)) for row in sample if n not in row.wide]
        if 2 * kinds.count(wanted) > len(kinds) - kinds.count("none"):
            found.append(n)
    return found


def spread(rows: Iterable[Sequence[str | Cell]]) -> Iterator[Row]:
    """Rows are numbered from the table's top, empty ones included, as a spreadsheet does."""
    above: dict[int, tuple[int, str, bool]] = {}  # by column: the rows that a cell still spans
    for number, row in enumerate(rows, 1):
        texts = [" ".join(cell.split()) for cell in row if isinstance(cell, str)]
        if len(texts) == len(row) and not above:
            yield Row(number, texts)
            continue
        cells: list[str] = []
        wide, tall, strong = [], [], set()
        own = [Cell(cell) if isinstance(cell, str) else cell for cell in reversed(row)]
        reach = max(above, default=-1)
        while own or len(cells) <= reach:
            if (n := len(cells)) in above:
                down, text, goes_on = above.pop(n)
                tall.append(n)
                places = [goes_on]
            else:
                text, down, across, bold = own.pop() if own else Cell("")
                if text := " ".join(text.split()):
                    strong.add(bold)
                places = [False] + [True] * (min(across, MAX_SPAN) - 1)
            for goes_on in places:
                if goes_on:
                    wide.append(len(cells))
                if down > 1:
                    above[len(cells)] = (down - 1, text, goes_on)
                cells.append(text)
        yield Row(number, cells, tuple(wide), tuple(tall), strong == {True})


def filled(rows: Iterable[Row]) -> list[Row]:
    """The rows that say something, less their margins and the columns that only widen cells."""
    kept: list[Row] = []
    gap, count = False, 0
    for row in rows:
        width = len(row.cells)
        while width and not row.cells[width - 1]:
            width -= 1
        if (count := count + width) > MAX_CELLS:
            raise Unreadable(TOO_MANY)
        if not width:
            gap = True
        elif not row.tall or any(n not in row.tall for n in row.own()):
            if gap or width < len(row.cells):
                row = row._replace(cells=row.cells[:width], gap=gap or row.gap)
            kept.append(row)
            gap = False
    starts = {n for row in kept for n in row.own()}
    idle = {n for row in kept if row.wide and len(row.own()) > 1 for n in row.wide} - starts
    width = max((len(row.cells) for row in kept), default=0)
    columns = [n for n in range(min(starts, default=0), width) if n not in idle]
    return [row.only(columns) for row in kept] if len(columns) < width else kept
