"""Which columns each heading of an unruled table stands over."""

import re
from collections.abc import Sequence
from itertools import chain, pairwise

from moot_knowledge.readers.pdf.sheet import (
    STAGGERED_EMS,
    WRAPPED_EMS,
    Box,
    Row,
    Run,
    Sheet,
    has_figures,
    is_figure,
    overlap,
    pitch,
    text_of,
    wraps,
)
from moot_knowledge.readers.tables import Cell

Spans = list[range]


def under(run: Run, columns: Sequence[Box]) -> list[int]:
    return [n for n, column in enumerate(columns) if overlap(run, column) > 0]


def nearest(run: Run, columns: Sequence[Box]) -> int:
    return max(range(len(columns)), key=lambda n: overlap(run, columns[n]))


def count(rows: Sequence[Row], floors: Sequence[float]) -> int:
    """How many of a table's lines are its header."""
    first = next((n for n, row in enumerate(rows) if has_figures(row)), len(rows))
    ruled = [
        n
        for n in range(1, len(rows))
        if any(rows[n - 1][0].base < y < rows[n][0].base for y in floors)
    ]
    bold = next((n for n, row in enumerate(rows) if not all(run.bold for run in row)), 0)
    if not first:  # figures may head columns, if something sets them apart
        cornered = len(rows) > 1 and rows[0][0].left > rows[1][0].right
        lined = ruled[:1] == [1] and 2 not in ruled and min(len(rows), len(rows[0])) > 2
        return int(
            bold == 1
            or cornered
            or lined
            or are_classes([[run.text for run in row] for row in rows])
        )
    if first < len(rows):
        labels = min(row[0].right for row in rows)
        while (
            first > 1
            and len(row := rows[first - 1]) == 1
            and row[0].left < labels
            and not wraps(row[0].text)
        ):
            first -= 1  # it names a group of rows
        if early := [n for n in ruled if n <= first]:
            full = max(map(len, rows[first:])) - 1
            closing = (
                n for n in early if max(map(len, rows[:n])) >= full and rows[n][0].left < labels
            )
            return next(closing, early[-1])
    elif ruled and ruled[0] <= 3:
        return ruled[0]
    if 0 < bold <= first:
        return bold
    last = max(1, min(first, len(rows) - 1))
    return next((n for n in range(1, last) if not _heads_too(rows, n, first < len(rows))), last)


def are_classes(rows: Sequence[Sequence[str]]) -> bool:
    """Whether a first row's figures differ in form from all below, as "10 mg" or "15-64" do."""
    forms = [
        {re.sub(r"[-−+]?\b\d[\d.,]*", "0", text, count=1) for text in row[1:] if is_figure(text)}
        for row in rows
    ]
    below = set(chain(*forms[1:]))
    return (
        len(rows) > 2
        and len(rows[0]) > 2
        and bool(below)
        and "0" not in forms[0]
        and not forms[0] & below
    )


def _heads_too(rows: Sequence[Row], n: int, figures: bool) -> bool:
    """Whether a line of words is one more of the header's. `figures`: the body has some."""
    row, step = rows[n], pitch(rows[n - 1], rows[n])
    labels = min((line[0] for line in rows), key=lambda run: run.right).right
    if (
        step < STAGGERED_EMS
        or row[0].left > labels
        or (all(line[0].left > labels for line in rows[:n]) and figures and len(row) > 1)
    ):
        return True
    if not figures:
        return len(row) > max(map(len, rows[:n])) + (rows[0][0].left > labels)
    wrapped = step < WRAPPED_EMS and any(
        wraps(run.text) or run.text.startswith("(") for run in row[1:]
    )
    return wrapped or len(row) > max(map(len, rows[:n]))


def named(
    lines: Sequence[Sequence[Run]], columns: Sequence[Box], sheet: Sheet
) -> list[list[Cell]] | None:
    """The header's rows. None if a heading could belong to other columns than it is given."""
    own: list[list[Run]] = [[] for _ in columns]
    groups: list[list[Cell]] = []
    columns = list(columns)
    for line in reversed(lines):
        spanning = [run for run in line if _may_span(run, own, columns)]
        single = [run for run in line if run not in spanning]
        spans = _spans(spanning, single, own, columns, sheet) if spanning else []
        if spans is None:
            if not all(_is_wrapped(run, own, columns) for run in spanning):
                return None
            single, spanning, spans = list(line), [], []
        if (places := _places(single, columns, any(own))) is None:
            return None
        for run, n in zip(single, places, strict=True):
            own[n].append(run)
            columns[n] = columns[n]._replace(
                left=min(run.left, columns[n].left), right=max(run.right, columns[n].right)
            )
        if spanning:
            groups.insert(0, _row(spanning, spans, len(columns)))
    rows = [*groups, [Cell(text_of(runs)) for runs in own]]
    names = list(
        zip(
            *([cell.text for cell in row for _ in range(cell.columns)] for row in rows), strict=True
        )
    )
    return rows if all(map(any, names[1:])) and len(set(names)) == len(names) else None


def _may_span(run: Run, own: Sequence[Sequence[Run]], columns: Sequence[Box]) -> bool:
    """Whether there are headings beneath it, other than the first column's."""
    beneath = under(run, columns) or [nearest(run, columns)]
    return beneath != [0] and any(own[n] for n in beneath)


def _is_wrapped(run: Run, own: Sequence[Sequence[Run]], columns: Sequence[Box]) -> bool:
    beneath = under(run, columns)
    if len(beneath) != 1:
        return False
    below = min(own[beneath[0]], key=lambda other: other.base)
    everywhere = below.text.startswith(("(", "[")) or wraps(below.text) or below.text in "%n$€£"
    return everywhere or below.base - run.base < (WRAPPED_EMS - 0.05) * run.size


def _places(runs: Sequence[Run], columns: Sequence[Box], upper: bool) -> list[int] | None:
    """One column each. A centred heading may miss figures that are set to one side."""
    beneath = [under(run, columns) for run in runs]
    if not upper and len(runs) in (len(columns), len(columns) - 1):
        places = list(range(len(columns) - len(runs), len(columns)))
        if all(not found or n in found for n, found in zip(places, beneath, strict=True)) and (
            len(runs) == len(columns) or runs[0].left > columns[0].right
        ):
            return places
    if any(len(found) > 1 for found in beneath):
        return None
    places = [nearest(run, columns) for run in runs]
    shared = all(
        one != other or (below.left - above.right < 3 * above.size and all(beneath))
        for (above, one), (below, other) in pairwise(zip(runs, places, strict=True))
    )
    return places if shared else None


def _spans(
    runs: Sequence[Run],
    single: Sequence[Run],
    own: Sequence[Sequence[Run]],
    columns: Sequence[Box],
    sheet: Sheet,
) -> Spans | None:
    taken = {0, *(nearest(run, columns) for run in single)}
    free = [n for n, found in enumerate(own) if found and n not in taken]
    if not free:
        return None
    if len(runs) == len(free) and all(
        under(run, columns) == [n] for run, n in zip(runs, free, strict=True)
    ):
        return (
            None
            if all(_is_wrapped(run, own, columns) for run in runs)
            else [range(n, n + 1) for n in free]
        )
    floor = min(run.top for run in chain(*own) if run.base > runs[0].base)
    for spans in (
        _underlined(runs, floor, columns, sheet),
        _walled(runs, columns, sheet),
        _repeated(len(runs), [text_of(own[n]) for n in free], free),
        None
        if all(_is_wrapped(run, own, columns) for run in runs)
        else _centred(runs, free, columns),
    ):
        if spans and _agree(runs, spans, columns):
            return spans
    return None


def _agree(runs: Sequence[Run], spans: Spans, columns: Sequence[Box]) -> bool:
    apart = all(one.stop <= other.start for one, other in pairwise(spans))
    return (
        apart
        and any(len(span) > 1 for span in spans)
        and all(
            span.start > 0 and nearest(run, columns) in span
            for run, span in zip(runs, spans, strict=True)
        )
    )


def _between(left: float, right: float, columns: Sequence[Box]) -> range:
    inside = [n for n, box in enumerate(columns) if left < (box.left + box.right) / 2 < right]
    return range(inside[0], inside[-1] + 1) if inside else range(0)


def _underlined(
    runs: Sequence[Run], floor: float, columns: Sequence[Box], sheet: Sheet
) -> Spans | None:
    spans = []
    for run in runs:
        rules = [
            rule
            for rule in sheet.across
            if run.base < rule.at < floor and rule.start < run.middle[0] < rule.end
        ]
        alone = range(n := nearest(run, columns), n + 1)
        spans.append(_between(rules[0].start, rules[0].end, columns) if rules else alone)
    return spans


def _walled(runs: Sequence[Run], columns: Sequence[Box], sheet: Sheet) -> Spans | None:
    walls = [rule.at for rule in sheet.down if rule.start < runs[0].middle[1] < rule.end]
    return [
        _between(
            max((x for x in walls if x < run.left), default=columns[0].left),
            min((x for x in walls if x > run.right), default=columns[-1].right),
            columns,
        )
        for run in runs
    ]


def _repeated(count: int, names: Sequence[str], free: Sequence[int]) -> Spans | None:
    """As in "Cars, Bikes, Cars, Bikes" under two headings."""
    for width in range(len(names) // count, 1, -1) if count > 1 else ():
        for start in range(len(names) - count * width + 1):
            if names[start : start + count * width] == list(names[start : start + width]) * count:
                firsts = free[start : start + count * width : width]
                return [range(n, n + width) for n in firsts]
    return None


def _centred(runs: Sequence[Run], free: Sequence[int], columns: Sequence[Box]) -> Spans | None:
    """The one way, if there is just one, to centre each heading over adjoining columns."""
    ways: list[Spans] = [[]]
    for run in runs:
        fitting = [
            range(first, last + 1)
            for first in free
            for last in free
            if first < last
            and set(range(first, last)) <= set(free)
            and abs((columns[first].left + columns[last].right) / 2 - run.middle[0])
            < 1.2 * run.size
            and set(under(run, columns)) <= set(range(first, last + 1))
        ]
        ways = [
            [*way, span]
            for way in ways
            for span in fitting
            if not way or way[-1].stop == span.start
        ]
    whole = [way for way in ways if sum(map(len, way)) == len(free)]
    return (whole or ways)[0] if len(whole or ways) == 1 else None


def _row(runs: Sequence[Run], spans: Spans, width: int) -> list[Cell]:
    row: list[Cell] = []
    done = 0
    for run, span in zip(runs, spans, strict=True):
        row += [*[Cell("")] * (span.start - done), Cell(run.text, 1, len(span))]
        done = span.stop
    return row + [Cell("")] * (width - done)
