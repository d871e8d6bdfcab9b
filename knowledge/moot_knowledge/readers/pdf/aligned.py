"""Tables that only their alignment shows, with few lines or none."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from moot_knowledge.readers.pdf import headers, records, stretches
from moot_knowledge.readers.pdf.records import AFTERTHOUGHT, sectioned
from moot_knowledge.readers.pdf.sheet import (
    CAPTION,
    Box,
    Row,
    Run,
    Sheet,
    Table,
    around,
    is_figure,
    overlap,
    rows_of,
    wraps,
)

# Two cells that were set too close to be told apart, unlike the digits of 1 450.
FUSED = re.compile(r"[-−]?[\d.,]*\d%? (?!\d{3}(?:[ ,]|$))[-−]?\d[-−\d.,% ]*")


def split(runs: Sequence[Run], sheet: Sheet, awaited: bool) -> Iterator[list[Run] | Table]:
    """A column's tables, and the text between them. `awaited`: a table may go on from before."""
    rows = rows_of(runs)
    tidy = [stretches.tidy(row) for row in rows]
    done = 0
    for start, end in stretches.of(tidy, sheet):
        near = rows[max(done, start - 4) : start] + rows[end : end + 1]
        captioned = any(CAPTION.match(row[0].text) for row in near)
        if table := _table(tidy[start:end], sheet, captioned, awaited and start < 3):
            yield list(chain(*rows[done:start]))
            yield table
            done = end
    yield list(chain(*rows[done:]))


def _table(rows: Sequence[Row], sheet: Sheet, captioned: bool, awaited: bool) -> Table | None:
    """None if the rows are not a table."""
    runs = list(chain(*rows))
    box = around(runs)
    reach = 1.5 * runs[0].size
    floors = [
        rule.at
        for rule in stretches.floors(sheet, box)
        if box.top - reach < rule.at < box.bottom + reach
    ]
    count = headers.count(rows, floors)
    body = rows[count:]
    columns = _columns(body)
    if not _is_table(rows, count, columns, captioned or len(floors) > 1, awaited):
        return None
    table = Table(*box, [], ocr=any(run.ocr for run in runs))
    columns = _widened(columns, rows[:count], body)
    header = headers.named(rows[:count], columns, sheet) if count else []
    found = records.of(body, columns, floors)
    if header is None or found is None or any(FUSED.fullmatch(run.text) for run in chain(*body)):
        return table
    # With no header, only a regular shape tells a table from the labels of a chart.
    if not header and not awaited and not all(map(all, found)):
        return table
    cells = [records.cells(record, columns) for record in found]
    table.rows = header + sectioned(cells, [record[0] for record in found])
    table.header_rows = len(header)
    table.bold_header = all(run.bold for run in rows[0]) and not all(run.bold for run in runs)
    return table


def _spans(runs: Sequence[Run]) -> list[Box]:
    spans: list[Box] = []
    for run in sorted(runs, key=lambda run: run.left):
        if spans and run.left < spans[-1].right + 1:
            spans[-1] = spans[-1]._replace(right=max(run.right, spans[-1].right))
        else:
            spans.append(Box(run.left, 0, run.right, 0))
    return spans


def _columns(body: Sequence[Row]) -> list[Box]:
    """Told by the runs that stand over no gap between two figures, as a merged cell would."""
    gaps = {
        (round(left.right), round(right.left))
        for row in body
        for left, right in pairwise(row)
        if is_figure(right.text) or (len(row) > 2 and not wraps(right.text))
    }
    plain = [
        run
        for row in body
        if len(row) > 1
        for run in row
        if not any(run.left < start and end < run.right for start, end in gaps)
    ]
    return _spans(plain)


def _widened(columns: list[Box], header: Sequence[Row], body: Sequence[Row]) -> list[Box]:
    """Brackets after a figure belong to it, unless they have a heading. A column may be empty."""
    found: list[Box] = []
    for column in columns:
        texts = [run.text for run in chain(*body) if overlap(run, column) > 0]
        headed = header and any(
            len(under := headers.under(run, columns)) == 1 and columns[under[0]] == column
            for run in header[-1]
        )
        if len(found) > 1 and not headed and all(text.startswith(AFTERTHOUGHT) for text in texts):
            found[-1] = found[-1]._replace(right=column.right)
        else:
            found.append(column)
    if header and len(header[-1]) > len(found):
        found += [
            Box(run.left, 0, run.right, 0)
            for run in header[-1]
            if not headers.under(run, found) and not wraps(run.text)
        ]
    return sorted(found)


def _is_table(
    rows: Sequence[Row], count: int, columns: Sequence[Box], marked: bool, awaited: bool
) -> bool:
    body = [row for row in rows[count:] if len(row) > 1]
    if len(columns) < 2 or not body:
        return False
    cells = [[run for run in chain(*body) if overlap(run, column) > 0] for column in columns]
    figures = [sum(is_figure(run.text) for run in runs) > len(runs) / 2 for runs in cells]
    prose = [sum(run.wide and wraps(run.text) for run in runs) > len(runs) / 3 for runs in cells]
    words = any(re.search(r"[^\W\d]", run.text) for run in chain(*rows))
    if (sum(prose) > 1 and not marked) or not words or _is_contents(rows, count):
        return False
    if any(figures[1:]):
        if (
            not count
            and not awaited
            and sum(len(row) == len(columns) for row in body) < len(body) / 2
        ):
            return False
        return len(body) > 1 or awaited or (count > 0 and (marked or len(columns) > 2))
    if not count or len(body) < 2 or wraps(rows[0][0].text) or is_figure(rows[0][0].text):
        return False
    bold = all(run.bold for run in rows[0]) and not all(run.bold for run in body[0])
    regular = sum(len(row) == len(columns) for row in body) >= max(2, len(body) / 2)
    short = not any(run.wide for run in rows[0])
    headed = max(map(len, rows[:count])) >= max(2, len(columns) - 1)
    return short and headed and (marked or (regular and (bold or len(columns) > 2)))


def _is_contents(rows: Sequence[Row], count: int) -> bool:
    """Titles, each with a page number no lower than the last."""
    ends = [row[-1].text for row in rows if len(row) > 1]
    pages = [int(text) for text in ends if text.isdecimal() and len(text) < 4]
    unheaded = not count or all(re.fullmatch(r"\d{1,3}|[ivx]+", text) for text in ends)
    titles = all(not is_figure(run.text) for row in rows for run in row[1:-1])
    return (
        unheaded
        and titles
        and len(pages) > 2
        and len(pages) > 0.7 * len(ends)
        and pages == sorted(pages)
    )
