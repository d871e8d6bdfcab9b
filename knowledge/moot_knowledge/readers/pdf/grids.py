"""Tables whose cells are certain: the file's tags name them, or lines are drawn round them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from moot_knowledge.readers.pdf.headers import are_classes
from moot_knowledge.readers.pdf.records import sectioned
from moot_knowledge.readers.pdf.ruled import SLACK, Placed, lattices
from moot_knowledge.readers.pdf.sheet import (
    CAPTION,
    Run,
    Sheet,
    Table,
    Tagged,
    around,
    is_figure,
    overlap,
    rows_of,
    text_of,
)
from moot_knowledge.readers.tables import Cell

PAGE_OF_PROSE = 1500  # letters in one cell


def take(sheet: Sheet) -> list[Table]:
    """The tables, whose runs are taken off the sheet."""
    tables = []
    for cells in chain(_tagged(sheet), lattices(sheet)):
        if _is_table(cells):
            taken = {run for cell in cells for run in cell.runs}
            sheet.runs = [run for run in sheet.runs if run not in taken]
            tables.append(_table(cells))
    return tables


def _tagged(sheet: Sheet) -> Iterator[list[Placed]]:
    runs: dict[int | None, list[Run]] = defaultdict(list)
    for run in sheet.runs:
        runs[run.cell].append(run)
    for rows in sheet.tagged:
        cells = _placed(rows, runs)
        filled = [cell for cell in cells if cell.runs]
        if not filled:
            continue
        # Tags may be wrong, or leave out a repeated header or a struck figure: the print decides.
        box = around([run for cell in filled for run in cell.runs])
        over = box._replace(top=box.top - 2.5 * filled[0].runs[0].size, bottom=box.top)
        headed = any(
            len(row) > 1 for row in rows_of(run for run in runs[None] if over.holds(*run.middle))
        )
        if (
            _is_in_line(filled)
            and not headed
            and not any(box.holds(*run.middle) for run in runs[None])
        ):
            yield cells


def _placed(rows: Sequence[Sequence[Tagged]], runs: dict[int | None, list[Run]]) -> list[Placed]:
    """Nothing if the rows differ in width, as when a span or an empty cell is not tagged."""
    cells = []
    widths = set()
    until: dict[int, int] = {}  # by column: the first row that is free
    for y, row in enumerate(rows):
        x = 0
        for key, heads, down, across in row:
            while until.get(x, 0) > y:
                x += 1
            cells.append(Placed(y, x, min(down, len(rows) - y), across, runs[key], heads))
            until |= dict.fromkeys(range(x, x + across), y + down)
            x += across
        widths.add(sum(free > y for free in until.values()))
    return cells if len(widths) == 1 else []


def _is_in_line(cells: Sequence[Placed]) -> bool:
    columns: dict[int, list[Run]] = defaultdict(list)
    for cell in cells:
        if cell.columns == 1:
            columns[cell.column] += cell.runs
    return all(
        overlap(*pair) < SLACK for pair in pairwise(around(columns[x]) for x in sorted(columns))
    )


def _is_table(cells: Sequence[Placed]) -> bool:
    """Not a chart's grid, nor a frame or a layout for prose."""
    filled = [cell for cell in cells if cell.runs]
    sizes = [sum(len(run.text) for run in cell.runs) for cell in filled]
    rows = [cell.row for cell in filled]
    pairs = len(rows) - len(set(rows))
    lone = len(set(rows)) == 1 and (max(sizes) > 200 or len(filled) < len(cells) - 1)
    return pairs > 0 and len(filled) >= 0.3 * len(cells) and max(sizes) < PAGE_OF_PROSE and not lone


def _table(cells: Sequence[Placed]) -> Table:
    rows: list[list[Placed]] = [[] for _ in range(max(cell.row for cell in cells) + 1)]
    for cell in cells:
        rows[cell.row].append(cell)
    runs = [run for cell in cells for run in cell.runs]
    caption = ""
    blank = len(rows[0]) > 1 and not any(cell.runs for cell in rows[0])  # or its text is sideways
    while len(rows) > 1 and all(cell.rows == 1 for cell in rows[0]):
        filled = [cell for cell in rows[0] if cell.runs]
        title = text_of(run for cell in filled for run in cell.runs)
        if filled and len(rows[0]) > 1 and not (len(filled) == 1 and CAPTION.match(title)):
            break
        caption = f"{caption} {title}".strip()
        del rows[0]
    texts = [
        [Cell(text_of(cell.runs), cell.rows, cell.columns, _is_bold([cell])) for cell in row]
        for row in rows
    ]
    bold = _is_bold(rows[0]) and not all(map(_is_bold, rows[1:] or [[]]))
    count = _header_rows(rows, texts, bold) if bold or not blank else 0
    if all(cell.rows == 1 for row in rows[count:] for cell in row):
        texts[count:] = sectioned(
            texts[count:], [row[0].runs if row else [] for row in rows[count:]]
        )
    return Table(*around(runs), texts, count, bold, any(run.ocr for run in runs), caption)


def _is_bold(row: Sequence[Placed]) -> bool:
    filled = [cell for cell in row if cell.runs]
    return bool(filled) and all(cell.heads or all(run.bold for run in cell.runs) for cell in filled)


def _header_rows(
    rows: Sequence[Sequence[Placed]], texts: Sequence[Sequence[Cell]], bold: bool
) -> int:
    figures = [any(is_figure(cell.text) for cell in row) for row in texts]
    named = all(len(row) == 2 and (row[0].strong or row[0].text.endswith(":")) for row in texts)
    if not bold and (
        named
        or (
            figures[0]
            and texts[0][0].text
            and not are_classes([[cell.text for cell in row] for row in texts])
        )
    ):
        return 0
    for count, (above, row) in enumerate(pairwise(rows[:-1]), 1):
        if not row or row[0].column or any(cell.rows > 1 for cell in above):
            continue  # a heading reaches down into it
        parted = any(
            sum(
                cell.column <= under.column < cell.column + cell.columns
                for under in row
                if under.runs
            )
            > 1
            for cell in above
            if cell.runs and (cell.column or (not figures[count] and any(figures)))
        )
        parted = parted or (
            any(figures[count + 1 :])
            and not all(cell.runs for cell in above[1:])
            and all(cell.runs for cell in row[1:])
            and not figures[count]
        )
        unlabelled = not row[0].runs
        if figures[count]:
            heads = parted and (unlabelled or _is_bold(row))
        else:
            heads = (
                parted
                or (unlabelled and any(figures[count:]))
                or (len(row) > 1 and all(cell.heads for cell in row))
            )
        if not heads:
            return count
    return max(1, len(rows) - 1)
