"""The cells of tables that have lines drawn round them."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise, product
from typing import NamedTuple

from moot_knowledge.readers.pdf.records import AFTERTHOUGHT
from moot_knowledge.readers.pdf.sheet import (
    AMOUNT,
    MARKER,
    Box,
    Rule,
    Run,
    Sheet,
    has_room,
    is_figure,
    rows_of,
    text_of,
    wraps,
)

SLACK = 3  # points
MOST_RULES = 1500  # more make a map or a plan


class Placed(NamedTuple):
    row: int
    column: int
    rows: int
    columns: int
    runs: list[Run]
    heads: bool = False


def lattices(sheet: Sheet) -> Iterator[list[Placed]]:
    if len(sheet.across) + len(sheet.down) > MOST_RULES:
        return
    for across, down in _touching(sheet.across, sheet.down):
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


def _touching(across: Sequence[Rule], down: Sequence[Rule]) -> list[tuple[set[Rule], set[Rule]]]:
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
                    labels += not cell.column and has_room(line, below, width)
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
