"""A table's rows as statements that stand alone: each cell goes with its column's header."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest

from moot_knowledge.readers.blocks import MAX_SENTENCE, Shape, Table
from moot_knowledge.readers.content import Builder
from moot_knowledge.readers.tables import bounds, grid, headers
from moot_knowledge.readers.tables.grid import Cell as Cell
from moot_knowledge.readers.tables.grid import Row, bare, kind
from moot_knowledge.readers.tables.headers import Parts, is_lone

MAX_SECTION = 150


def add(
    builder: Builder,
    rows: Iterable[Sequence[str | Cell]],
    name: str | None = None,
    *,
    caption: str = "",
    known_as: str = "",
    header_rows: int | None = None,
    page: int | None = None,
) -> None:
    """One table of a document. Without `header_rows`, its header is found by its form.

    `known_as` is a caption that the text already holds.
    """
    builder.tables += 1
    name = f"table {builder.tables}" if name is None else name
    placed = grid.filled(grid.spread(rows))
    if caption:
        builder.mark(page, name or None)
    titled = len(builder.blocks)
    builder.add("paragraph", caption)
    for parts, names in _divided(placed, header_rows):
        _write(builder, parts, names, name, caption or known_as, page)
    if caption and len(builder.blocks) > titled + 1:
        builder.blocks[titled] = builder.blocks[titled]._replace(
            table=builder.blocks[titled + 1].table
        )


def _divided(rows: Sequence[Row], header_rows: int | None) -> Iterator[tuple[Parts, list[str]]]:
    """Each stretch of the table that has a header of its own, with its columns' names."""
    if header_rows is not None:
        parts = headers.divide(rows, header_rows)
        yield parts, headers.names(parts.header, exact=True)
        return
    upper: Sequence[Row] = ()
    for parts, _ in bounds.stacked(rows):
        names = headers.names(parts.header)
        if len(set(filter(None, names))) < sum(map(bool, names)):
            # "Mean, Mean" further down does not tell the columns apart, but the first header does.
            names = headers.names([*upper, *parts.header])
        upper = upper or parts.header[:1]
        yield parts, names


def sheet(builder: Builder, rows: Iterable[Row], name: str = "") -> None:
    """A spreadsheet's grid, which may hold any number of tables."""
    for parts, unsure in bounds.on_sheet(grid.filled(rows)):
        builder.tables += 1
        _write(builder, parts, headers.names(parts.header), name)
        if unsure:
            builder.note(
                f"{_locator(name, parts.body[0])} may start a new table or go on with the one "
                "above, so the rows from there are quoted without column names"
            )


def _write(
    builder: Builder,
    parts: Parts,
    names: Sequence[str],
    name: str,
    caption: str = "",
    page: int | None = None,
) -> None:
    titles = (row.cells[0] for row in parts.titles[-3:] if is_lone(row) and parts.body)
    about = " ".join(bare(caption or " ".join(titles)).split())[:MAX_SENTENCE]
    table = Table(builder.tables, about, tuple(map(bare, names)))
    # A row with nothing above or under it is mere layout.
    alone = not parts.body or (len(parts.body) == 1 and not parts.header)
    for row in [*parts.titles, *parts.header, *parts.body] if alone else parts.titles:
        builder.mark(page, _locator(name, row))
        for n in row.own():
            builder.add(
                "paragraph", row.cells[n], table=table if parts.header or not alone else None
            )
    repeated = [row.cells for row in parts.header]  # as on each page of a printed table
    body = [] if alone else [row for row in parts.body if row.cells not in repeated]
    for section, row in _sections(body):
        builder.mark(page, _locator(name, row))
        for shape, text in _statements(section, names, row):
            builder.add(shape, text, table=table)


def _locator(name: str, row: Row) -> str:
    return f"{name}, row {row.number}" if name else f"row {row.number}"


def _sections(rows: Sequence[Row]) -> Iterator[tuple[str, Row]]:
    """Each row with the name of the section that it stands in, such as "Women".

    A lone cell may also be a row whose values are missing. It names a section only if it is
    merged or bold, if its rows are set in, or if their names come again under another.
    """
    runs = [list(run) for _, run in groupby(rows, is_lone)]
    uses = Counter(label for run in runs for label in {row.at(0) for row in run})
    for n, run in enumerate(runs):
        if not n or is_lone(run[0]):
            yield from (("", row) for row in run)
            continue
        head, labels = runs[n - 1][-1], [row.at(0) for row in run]
        once = len(set(labels)) == len(labels)
        again = [m for m, label in enumerate(labels) if once and uses[label] > 1]
        if not labels[0]:
            reach = next((m for m, label in enumerate(labels) if label), len(run))
        elif again:  # what follows them, such as a total, may be of the whole table
            reach = again[-1] + 1
        else:
            reach = len(run) if head.wide or head.strong else 0
        section = head.cells[0].rstrip(":：")
        for m, row in enumerate(run):
            if m >= reach or (m and row.gap) or len(section) > MAX_SECTION or section[-1:] == ".":
                section = ""
            yield section, row


def _statements(section: str, names: Sequence[str], row: Row) -> Iterator[tuple[Shape, str]]:
    own = row.own()
    if len(own) == 1 and (not own[0] or kind(row.cells[own[0]]) == "words"):
        yield "paragraph", row.cells[own[0]]
    elif len(own) == 2 and row.cells[own[0]].endswith((":", "：")) and not names:
        yield "row", " ".join(row.cells[n] for n in own)
    else:
        yield from _fitted([*filter(None, [section]), *_named(names, row)], 1 + bool(section))


def _named(names: Sequence[str], row: Row) -> Iterator[str]:
    if not row.wide:
        pairs = zip_longest(names, row.cells, fillvalue="")
        yield from (f"{name}: {cell}" if name else cell for name, cell in pairs if cell)
        return
    for first in row.own():
        last = first + 1
        while last in row.wide:
            last += 1
        cell = row.cells[first]
        over = list(dict.fromkeys(filter(None, names[first:last])))
        if len(over) > 1 and (not first or kind(cell) == "figure"):
            over = [" / ".join(over)]  # one figure for them together, not one for each
        yield from [f"{name}: {cell}" for name in over] or [cell]


def _fitted(cells: Sequence[str], naming: int) -> Iterator[tuple[Shape, str]]:
    if len(text := "; ".join(cells)) <= MAX_SENTENCE:
        yield "row", text
        return
    # Too wide for one quote: each piece starts with the cells that name the row.
    short = [cell for cell in cells if len(cell) <= MAX_SENTENCE // 2]
    piece = short[:naming]
    for cell in short[naming:]:
        if len("; ".join([*piece, cell])) > MAX_SENTENCE:
            yield "row", "; ".join(piece)
            piece = short[:naming]
        piece.append(cell)
    yield "row", "; ".join(piece)
    yield from (("passage", cell) for cell in cells if len(cell) > MAX_SENTENCE // 2)
