"""A table's rows as statements that stand alone: each cell goes with its column's header."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from moot_knowledge.readers.blocks import MAX_SENTENCE, Shape, Table
from moot_knowledge.readers.content import Builder

ROWS_SAMPLED = 50
# A figure, unless it is a year: those head columns too.
FIGURE = re.compile(r"(?!(?:19|20)\d\d$)[-+$€£]?\d[\d.,]* ?%?")
UNIT = re.compile(r"[(\[].{1,20}[)\]]|\D{1,8}")


class Cell(NamedTuple):
    """As in HTML, the cells that a span covers are left out of their rows."""

    text: str
    rows: int = 1
    columns: int = 1


def add(
    builder: Builder,
    rows: Iterable[Sequence[str | Cell]],
    name: str | None = None,
    *,
    caption: str = "",
    header_rows: int | None = None,
    page: int | None = None,
) -> None:
    """Rows are numbered from the table's top, empty ones included, as a spreadsheet does."""
    builder.tables += 1
    name = f"table {builder.tables}" if name is None else name
    filled = ((n, row) for n, row in enumerate(_spread(rows), 1) if any(row))
    sample = list(islice(filled, ROWS_SAMPLED))
    top, names = _header(sample)
    units = next((row for n, row in sample if n == top + 1 and names and _are_units(row)), [])
    header = [
        f"{name} ({unit.strip('()[]')})" if unit.strip("-–") else name
        for name, unit in zip_longest(names, units, fillvalue="")
    ]
    table = Table(builder.tables, " ".join(caption.split()), tuple(header))
    builder.add("paragraph", caption, table=table)
    for n, row in chain(sample, filled):
        cells = list(filter(None, row))
        if row in (units, names):  # a header may be repeated on each page
            continue
        builder.mark(page, f"{name}, row {n}" if name else f"row {n}")
        if n < top or len(cells) == 1 or len(sample) == 1:  # a title, a note, or mere layout
            for cell in cells:
                builder.add("paragraph", cell, table=table)
        elif cells[0].endswith(":") and len(cells) == 2:
            builder.add("row", " ".join(cells), table=table)
        else:
            for shape, text in _row(header, row):
                builder.add(shape, text, table=table)


def _spread(rows: Iterable[Sequence[str | Cell]]) -> Iterator[list[str]]:
    above: dict[int, tuple[int, str]] = {}  # by column: the rows that a cell still spans
    for row in rows:
        cells: list[str] = []
        own = [Cell(cell) if isinstance(cell, str) else cell for cell in reversed(row)]
        title = len(own) == 1 and not above
        while own or len(cells) in above:
            if len(cells) in above:
                (down, text), across = above.pop(len(cells)), 1
            else:
                text, down, across = own.pop()
            for _ in range(1 if title else across):
                if down > 1:
                    above[len(cells)] = (down - 1, text)
                cells.append(" ".join(text.split()))
        yield cells


def _header(sample: Sequence[tuple[int, list[str]]]) -> tuple[int, list[str]]:
    """The first row as wide as the table, with its number. No names if it holds figures."""
    widths = Counter(width for _, row in sample if (width := sum(map(bool, row))) > 1)
    usual = max(widths, key=lambda width: (widths[width], width), default=2)
    for n, row in sample:
        width = sum(map(bool, row))
        if width >= usual or (width == usual - 1 > 1 and not row[0]):
            return n, [] if any(map(FIGURE.fullmatch, row)) else row
    return 0, []


def _are_units(row: Sequence[str]) -> bool:
    return not row[0].strip("-–") and all(UNIT.fullmatch(cell) for cell in row if cell)


def _row(header: Sequence[str], row: Sequence[str]) -> Iterator[tuple[Shape, str]]:
    pairs = zip_longest(header, row, fillvalue="")
    cells = [f"{name.rstrip(':')}: {cell}" if name else cell for name, cell in pairs if cell]
    short = [cell for cell in cells if len(cell) <= MAX_SENTENCE // 2]
    if len(text := "; ".join(cells)) <= MAX_SENTENCE:
        yield "row", text
        return
    # Too wide for one quote: each piece starts with the first cell, which names the row.
    piece = short[:1]
    for cell in short[1:]:
        if len("; ".join([*piece, cell])) > MAX_SENTENCE:
            yield "row", "; ".join(piece)
            piece = short[:1]
        piece.append(cell)
    yield "row", "; ".join(piece)
    yield from (("passage", cell) for cell in cells if len(cell) > MAX_SENTENCE // 2)
