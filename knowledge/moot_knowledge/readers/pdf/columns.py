"""Cuts a page into regions of one column each, in reading order."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby, pairwise
from operator import attrgetter

from moot_knowledge.readers.pdf.sheet import (
    CAPTION,
    MARKER,
    Run,
    Table,
    around,
    has_figures,
    is_figure,
    rows_of,
    wraps,
)

GUTTERS_TRIED = 12
GUTTER = 4  # points, at the least

Item = Run | Table
Band = list[Item]  # what stands side by side
Test = Callable[[Sequence[Item], Sequence[Item]], bool]


def regions(items: Sequence[Item], are_columns: Test) -> Iterator[list[Item]]:
    waiting = [list(items)]
    while waiting:
        region = waiting.pop()
        if parts := _cut(region, are_columns):
            waiting += filter(None, reversed(parts))
        elif region:
            yield region


def of_prose(left: Sequence[Item], right: Sequence[Item]) -> bool:
    """Whether two sides are columns of a page, and surely not columns of a table."""
    sides = _runs(left), _runs(right)
    flowing = [_flows(side) for side in sides]
    captioned = [any(CAPTION.match(run.text) for run in side) for side in sides]
    if flowing[1] and _are_line_numbers(*sides):
        return True
    if any(flowing) and not _are_markers(sides[0]) and _are_drawn_apart(*sides):
        return True
    if all(map(_is_a_table, sides)) and _are_drawn_apart(*sides):
        return True
    lined = [_is_lined(side, 2) for side in sides]
    return all(captioned) or any(flowing[n] and (lined[1 - n] or captioned[1 - n]) for n in (0, 1))


def of_any_text(left: Sequence[Item], right: Sequence[Item]) -> bool:
    """Once tables are taken out: whether two sides are more than a chance gap between words."""
    sides = _runs(left), _runs(right)
    if not all(sides) or _are_markers(sides[0]) or max(map(len, sides)) < 2:
        return False
    gap = (around(right).left - around(left).right) / sides[0][0].size
    if _are_drawn_apart(*sides):
        return gap > 0.8
    return gap > 1.2 and all(any(run.wide for run in side) for side in sides)


def _runs(items: Sequence[Item]) -> list[Run]:
    return [item for item in items if isinstance(item, Run)]


def _is_lined(runs: Sequence[Run], least: int) -> bool:
    wide = [len(run.text) for run in runs if run.wide]
    return len(wide) >= least and sum(wide) > 0.5 * sum(len(run.text) for run in runs)


def _flows(runs: Sequence[Run]) -> bool:
    wrapped = [wraps(run.text) for run in runs if run.wide]
    return _is_lined(runs, 4) and sum(wrapped) > 0.3 * len(wrapped)


def _are_markers(runs: Sequence[Run]) -> bool:
    """Bullets, numbers or speakers' names, each of which leads the text beside it."""
    leading = sum(
        bool(MARKER.fullmatch(run.text)) or (run.text.endswith(":") and not run.wide)
        for run in runs
    )
    return leading > len(runs) / 2


def _is_a_table(runs: Sequence[Run]) -> bool:
    rows = rows_of(runs)
    full = [row for row in rows if has_figures(row) and not is_figure(row[0].text)]
    return len(full) >= max(2, len(rows) / 3)


def _are_line_numbers(left: Sequence[Run], right: Sequence[Run]) -> bool:
    numbers = [int(run.text) for run in left if run.text.isdecimal() and len(run.text) < 5]
    steps = {below - above for above, below in pairwise(numbers)}
    return (
        len(numbers) == len(left) > 3
        and steps in ({1}, {5})
        and (steps == {5} or len(left) > 0.7 * len(right))
    )


def _are_drawn_apart(left: Sequence[Run], right: Sequence[Run]) -> bool:
    """Programs draw a table row by row, and prose column by column."""
    drawn = sorted([(run.order, n) for n, side in enumerate((left, right)) for run in side])
    changes = sum(one != other for (_, one), (_, other) in pairwise(drawn))
    return changes <= 1 + min(len(left), len(right)) // 4


def _cut(items: Sequence[Item], are_columns: Test) -> list[list[Item]]:
    """At the longest gutter: what is above it, on its left, on its right and below it."""
    bands = _bands(items)
    beside = [item for band in bands if len(band) > 1 for item in band]
    edges = Counter(round(item.left) - GUTTER for item in beside)
    edges.update(
        round(run.right) + GUTTER for run in _runs(beside) if run.wide or run.text.isdecimal()
    )
    best: list[list[Item]] = []
    most = 0
    for x, _ in edges.most_common(GUTTERS_TRIED):
        for start, end in _stretches(bands, x):
            inside = list(chain(*bands[start:end]))
            left = [item for item in inside if item.left < x]
            right = [item for item in inside if item.left >= x]
            if len(inside) > most and left and right and are_columns(left, right):
                most = len(inside)
                best = [list(chain(*bands[:start])), left, right, list(chain(*bands[end:]))]
    return best


def _bands(items: Sequence[Item]) -> list[Band]:
    bands: list[Band] = []
    bottom = 0.0
    for item in sorted(items, key=attrgetter("top")):
        if not bands or item.top >= bottom:
            bands.append([])
            bottom = item.bottom
        bands[-1].append(item)
        bottom = max(bottom, item.bottom)
    return bands


def _stretches(bands: Sequence[Band], x: float) -> Iterator[tuple[int, int]]:
    """The bands that leave `x` clear, less a head or a heading that stands off from them."""
    for crossed, group in groupby(range(len(bands)), lambda n: _crosses(bands[n], x)):
        if crossed:
            continue
        start, *_, last = [*(numbers := list(group)), numbers[-1]]
        end = last + 1
        for n in numbers[1:3]:
            if len(bands[n - 1]) <= 2 and _stands_off(bands[n - 1], bands[n], 2) and end - n > 2:
                start = n
        for n in reversed(numbers[-2:] if end < len(bands) else []):
            if n > start + 1 and len(bands[n]) == 1 and _stands_off(bands[n - 1], bands[n], 0.9):
                end = n
        yield start, end


def _stands_off(above: Band, below: Band, ems: float) -> bool:
    size = min((run.size for run in _runs(above + below)), default=10)
    return around(below).top - around(above).bottom > ems * size


def _crosses(band: Band, x: float) -> bool:
    """A table's row crosses a gutter that one of its gaps happens to meet."""
    if any(item.left < x + 1 and item.right > x - 1 for item in band):
        return True
    runs = _runs(band)
    left = max((run for run in runs if run.left < x), key=attrgetter("left"), default=None)
    right = min((run for run in runs if run.left > x), key=attrgetter("left"), default=None)
    if not left or not right or abs(left.base - right.base) > 0.3 * left.size:
        return False
    orders = sorted(run.order for run in runs)
    # No order is skipped between the cells of a row but the first cell's own letters.
    follows = 0 < right.order - left.order <= len(left.text) + 1 and orders[0] <= left.order
    short = not left.wide and not right.wide
    return follows and (
        (short and len(runs) > 2) or (is_figure(right.text) and not (left.wide and left.ocr))
    )
