"""Tables whose cells are certain: the file's tags name them, or lines are drawn round them."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise, product
from typing import NamedTuple

from moot_knowledge.readers.pdf.headers import are_classes
from moot_knowledge.readers.pdf.records import AFTERTHOUGHT, sectioned
from moot_knowledge.readers.pdf.sheet import (
    AMOUNT,
    CAPTION,
    MARKER,
    Box,
    Rule,
    Run,
    Sheet,
    Table,
    Tagged,
    around,
    has_room,
    is_figure,
    overlap,
    rows_of,
    text_of,
    wraps,
)
from moot_knowledge.readers.tables import Cell

SLACK = 3  # points
MOST_RULES = 1500  # more make a map or a plan
PAGE_OF_PROSE = 1500  # letters in one cell


class Placed(NamedTuple):
    row: int
    column: int
    rows: int
    columns: int
    runs: list[Run]
    heads: bool = False


def take(sheet: Sheet) -> list[Table]:
    """The tables, whose runs are taken off the sheet."""
    tables = []
    for cells in chain(_tagged(sheet), _ruled(sheet)):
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


def _ruled(sheet: Sheet) -> Iterator[list[Placed]]:
    if len(sheet.across) + len(sheet.down) > MOST_RULES:
        return
    for across, down in _lattices(sheet.across, sheet.down):
        # A table may be open at its sides.
        xs = _levels([rule.at for rule in down], across)
        ys = _levels([rule.at for rule in across], down)
        box = Box(xs[0], ys[0], xs[-1], ys[-1])
        inside = [run for run in sheet.runs if box.holds(*run.middle)]
        if len(xs) > 2 and len(inside) > 1:
            cells = _cells(xs, ys, across, down, inside)
            if not (
                _is_chart(cells, ys) or _hides_rows(cells, xs) or any(map(_hides_columns, cells))
            ):
                yield cells


def _lattices(across: Sequence[Rule], down: Sequence[Rule]) -> list[tuple[set[Rule], set[Rule]]]:
    """The groups of lines that touch."""
    groups: list[tuple[set[Rule], set[Rule]]] = []
    for post in down:
        met = {
            rule
            for rule in across
            if post.start - SLACK <= rule.at <= post.end + SLACK
            and rule.start - SLACK <= post.at <= rule.end + SLACK
        }
        posts = {post}
        for group in [group for group in groups if group[0] & met]:
            groups.remove(group)
            met, posts = met | group[0], posts | group[1]
        if met:
            groups.append((met, posts))
    return groups


def _levels(places: list[float], crossing: set[Rule]) -> list[float]:
    ends = min(rule.start for rule in crossing), max(rule.end for rule in crossing)
    levels: list[float] = []
    for place in sorted([*places, *ends]):
        if not levels or place - levels[-1] > 1.5 * SLACK:
            levels.append(place)
    return levels


def _cells(
    xs: list[float], ys: list[float], across: set[Rule], down: set[Rule], runs: Sequence[Run]
) -> list[Placed]:
    """Neighbours with no line between them are one cell."""
    floors, walls = _drawn(across, ys, xs), _drawn(down, xs, ys)
    owners: dict[tuple[int, int], Placed] = {}
    cells = []
    height, width = len(ys) - 1, len(xs) - 1
    for y, x in product(range(height), range(width)):
        if (y, x) in owners:
            continue
        right = next((n for n in range(x + 1, width) if (n, y) in walls or (y, n) in owners), width)
        below = next(
            (
                n
                for n in range(y + 1, height)
                if any((n, m) in floors for m in range(x, right))
                or any((m, n) in walls for m in range(x + 1, right))
            ),
            height,
        )
        cells.append(Placed(y, x, below - y, right - x, []))
        owners |= dict.fromkeys(product(range(y, below), range(x, right)), cells[-1])
    for run in runs:
        across_at, down_at = run.middle
        owners[
            bisect_right(ys, down_at, 1, height) - 1, bisect_right(xs, across_at, 1, width) - 1
        ].runs.append(run)
    return cells


def _drawn(rules: set[Rule], levels: list[float], steps: list[float]) -> set[tuple[int, int]]:
    return {
        (bisect_right(levels, rule.at) - 1, n)
        for rule in rules
        for n, (start, end) in enumerate(pairwise(steps))
        if rule.start < (start + end) / 2 < rule.end
    }


def _hides_columns(cell: Placed) -> bool:
    lines = rows_of(cell.runs)
    return any(
        right.left - left.right > 0.6 * left.size
        and is_figure(right.text)
        and not right.text.startswith(AFTERTHOUGHT)
        and len(left.text.strip("$€£¥<>")) > 0
        and (
            is_figure(left.text)
            or (
                not any(run.wide for run in cell.runs)
                and not MARKER.fullmatch(left.text)
                and (len(lines) > 1 or cell.columns > 1)
            )
        )
        for left, right in chain(*map(pairwise, lines))
    )


def _hides_rows(cells: Sequence[Placed], xs: Sequence[float]) -> bool:
    """Whether lines part groups of rows only: then cells begin new lines side by side."""
    rows = [
        list(row)
        for _, row in groupby((cell for cell in cells if cell.runs), lambda cell: cell.row)
    ]
    hiding = []
    for row in rows[1:] or rows:
        ended: Counter[int] = Counter()
        capital: Counter[int] = Counter()
        labels = 0
        for cell in row:
            width = xs[cell.column + cell.columns] - xs[cell.column] - 4 * SLACK
            for line, below in pairwise(rows_of(cell.runs)):
                base, text = round(below[0].base), text_of(below)
                if not text.startswith((*AFTERTHOUGHT, "•")):
                    capital[base] += not wraps(text)
                    ended[base] += (
                        bool(AMOUNT.fullmatch(text_of(line)) and AMOUNT.fullmatch(text))
                        or has_room(line, below, width)
                        or base - line[0].base > 2 * below[0].size
                        or (not cell.column and not wraps(text))
                    )
            labels = (
                labels
                if cell.column
                else sum(has_room(*pair, width) for pair in pairwise(rows_of(cell.runs)))
            )
        hiding.append(
            labels > 1
            or max(ended.values(), default=0) > 1
            or max(capital.values(), default=0) >= max(2, len(row))
        )
    return sum(hiding) > len(hiding) / 3


def _is_chart(cells: Sequence[Placed], ys: Sequence[float]) -> bool:
    written = {row for cell in cells if cell.runs for row in range(cell.row, cell.row + cell.rows)}
    letters = sum(len(run.text) * run.size**2 for cell in cells for run in cell.runs)
    tallest = max(below - above for above, below in pairwise(ys))
    return (
        sum(ys[row + 1] - ys[row] for row in written) < 0.3 * (ys[-1] - ys[0])
        or letters < 0.3 * tallest**2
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
    count = _header_rows(rows, texts, bold)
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
