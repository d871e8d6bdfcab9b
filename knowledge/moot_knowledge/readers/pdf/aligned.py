"""Tables that only their alignment shows, with few lines or none."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise

from moot_knowledge.readers.pdf import headers, records
from moot_knowledge.readers.pdf.records import AFTERTHOUGHT, STAGGERED_EMS, WRAPPED_EMS, sectioned
from moot_knowledge.readers.pdf.sheet import (
    CAPTION,
    MARKER,
    Box,
    Rule,
    Run,
    Sheet,
    Table,
    around,
    is_figure,
    merged,
    overlap,
    rows_of,
    wraps,
)

FURTHEST_ROW_EMS = 3.6
LEADERS = re.compile(r"(?: ?[.…·]){4,}")
NUMBERED = re.compile(r"\w+\.? [A-Z]?[\d.]+[.:]")  # "Figure 3:"
# Two cells that were set too close to be told apart, unlike the digits of 1 450.
FUSED = re.compile(r"[-−]?[\d.,]*\d%? (?!\d{3}(?:[ ,]|$))[-−]?\d[-−\d.,% ]*")
SIGN = re.compile(r"[$€£¥<>≤≥~−+]")

Row = list[Run]


def split(runs: Sequence[Run], sheet: Sheet, awaited: bool) -> Iterator[list[Run] | Table]:
    """A column's tables, and the text between them. `awaited`: a table may go on from before."""
    rows = rows_of(runs)
    tidy = [_tidy(row) for row in rows]
    done = 0
    for start, end in _groups(tidy, sheet):
        near = rows[max(done, start - 4) : start] + rows[end : end + 1]
        captioned = any(CAPTION.match(row[0].text) for row in near)
        if table := _table(tidy[start:end], sheet, captioned, awaited and start < 3):
            yield list(chain(*rows[done:start]))
            yield table
            done = end
    yield list(chain(*rows[done:]))


def _tidy(row: Row) -> Row:
    """Less dot leaders, and with a sign or a bullet joined to what it stands before."""
    tidy: Row = []
    for run in row:
        text = LEADERS.sub("", run.text) if len(row) > 1 else run.text
        if text != run.text:
            if not text:
                continue
            run = replace(
                run, text=text, right=min(run.right, run.left + 0.5 * run.size * len(text))
            )
        last = tidy[-1] if tidy else None
        if last and (
            (SIGN.fullmatch(last.text) and last.text not in "−+" and is_figure(text))
            or (len(tidy) == 1 and MARKER.fullmatch(last.text) and not is_figure(text))
            or (len(tidy) == 1 and NUMBERED.fullmatch(last.text))
            or run.left - last.right < 0.2 * run.size
        ):
            gap = "" if SIGN.fullmatch(last.text) else " "
            tidy[-1] = replace(run, text=f"{last.text}{gap}{text}", left=last.left)
        else:
            tidy.append(run)
    return tidy or row


def _pitch(above: Row, below: Row) -> float:
    return (below[0].base - above[0].base) / max(run.size for run in above + below)


def _groups(rows: Sequence[Row], sheet: Sheet) -> Iterator[tuple[int, int]]:
    """The stretches of rows that have several runs, with the lone lines that belong to them."""
    done = 0
    for start, row in enumerate(rows):
        if start < done or len(row) < 2:
            continue
        end, widest = _end(rows, start)
        while start > done and _tops(rows[start - 1], rows[start], widest, sheet):
            start -= 1
        yield start, end
        done = end


def _end(rows: Sequence[Row], start: int) -> tuple[int, Row]:
    """Where the table that begins at `start` ends, and its fullest row."""
    end, widest, figures = start + 1, rows[start], _has_figures(rows[start])
    furthest = 0.0
    for n in range(start + 1, len(rows)):
        row, pitch = rows[n], _pitch(rows[n - 1], rows[n])
        larger = min(run.size for run in row) > 1.12 * max(run.size for run in widest)
        if pitch > FURTHEST_ROW_EMS or larger or CAPTION.match(row[0].text):
            break
        if len(row) > 1:
            if (
                figures
                and not _has_figures(row)
                and (
                    pitch > 1.3 * furthest > 0
                    or _heads_another(row, rows[start], rows[n + 1 : n + 2])
                )
            ):
                break
            end, widest, figures = n + 1, max(row, widest, key=len), figures or _has_figures(row)
        elif not _fits(row[0], widest):
            break
        elif (
            end == n
            and pitch < WRAPPED_EMS
            and _goes_on(row[0], widest, pitch < max(furthest - 0.2, STAGGERED_EMS))
        ):
            end = n + 1
        furthest = max(furthest, pitch)
    return end, widest


def _goes_on(run: Run, row: Row, close: bool) -> bool:
    """Whether a lone line at a table's foot is the rest of a cell."""
    within = sum(overlap(run, other) > 0 for other in row) == 1
    return wraps(run.text) or run.left > row[0].right or (close and within)


def _heads_another(row: Row, first: Row, following: Sequence[Row]) -> bool:
    """Amid rows of figures: whether a row of words is the header of the next ones."""
    words = sum(
        sum(map(str.isalnum, run.text)) > 3
        and not wraps(run.text)
        and not run.text.startswith(AFTERTHOUGHT)
        for run in row[1:]
    )
    full = len(row) >= len(first) - 1 and words == len(row) - 1
    return (
        full
        and len({run.text for run in row}) == len(row)
        and (words > 1 or row[0].bold)
        and any(map(_has_figures, following))
    )


def _has_figures(row: Row) -> bool:
    return any(is_figure(run.text) for run in row[1:] or row)


def _fits(run: Run, row: Row) -> bool:
    """Whether a lone line is a cell's, or names a group of rows, and is not prose."""
    if sum(overlap(run, other) > 0 for other in row) <= 1:
        return run.size < 1.15 * row[0].size
    short = run.right - run.left < 0.7 * (row[-1].right - row[0].left) and len(run.text) < 60
    return short and not run.text.endswith((".", "。")) and run.size < 1.05 * row[0].size


def _tops(above: Row, first: Row, widest: Row, sheet: Sheet) -> bool:
    """Whether a lone line over a table is part of its header."""
    if len(above) > 1 or CAPTION.match(above[0].text) or _pitch(above, first) > 2.4:
        return False
    box = around(widest)
    if any(above[0].base < rule.at < first[0].base for rule in _floors(sheet, box)):
        return False
    run = above[0]
    inside = widest[0].right < run.left and run.right < box.right + 2 * run.size
    return inside and run.size < 1.15 * first[0].size and not run.text.endswith(".")


def _floors(sheet: Sheet, box: Box) -> list[Rule]:
    """The lines, and the edges of shading, that run right across a table."""
    edges = [
        Rule(y, shade.left, shade.right)
        for shade in sheet.shades
        for y in (shade.top, shade.bottom)
        if shade.top < box.bottom + 30 and shade.bottom > box.top - 30
    ]
    return [
        rule
        for rule in merged([*sheet.across, *edges])
        if min(rule.end, box.right) - max(rule.start, box.left) > 0.9 * (box.right - box.left)
    ]


def _table(rows: Sequence[Row], sheet: Sheet, captioned: bool, awaited: bool) -> Table | None:
    """None if the rows are not a table."""
    runs = list(chain(*rows))
    box = around(runs)
    reach = 1.5 * runs[0].size
    floors = [
        rule.at for rule in _floors(sheet, box) if box.top - reach < rule.at < box.bottom + reach
    ]
    count = _header_lines(rows, floors)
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


def _header_lines(rows: Sequence[Row], floors: Sequence[float]) -> int:
    first = next((n for n, row in enumerate(rows) if _has_figures(row)), len(rows))
    ruled = [
        n
        for n, (above, below) in enumerate(pairwise(rows), 1)
        if any(above[0].base < y < below[0].base for y in floors)
    ]
    bold = next((n for n, row in enumerate(rows) if not all(run.bold for run in row)), 0)
    if not first:  # figures may head columns, if something sets them apart
        cornered = len(rows) > 1 and rows[0][0].left > rows[1][0].right
        return int(
            bool(bold == 1 or cornered or (ruled[:1] == [1] and 2 not in ruled and len(rows) > 2))
        )
    if first < len(rows):
        while (
            first > 1
            and len(rows[first - 1]) == 1
            and rows[first - 1][0].left < rows[first][0].right
            and not wraps(rows[first - 1][0].text)
        ):
            first -= 1  # it names a group of rows
        if early := [n for n in ruled if n <= first]:
            full = max(map(len, rows[first:]))
            return next(
                (
                    n
                    for n in early
                    if max(map(len, rows[:n])) >= full - 1
                    and rows[n][0].left < rows[first][0].right
                ),
                early[-1],
            )
    elif ruled and ruled[0] <= 3:
        return ruled[0]
    if 0 < bold <= first:
        return bold
    count = 1
    while count < min(first, len(rows) - 1) and _heads_too(rows, count, first < len(rows)):
        count += 1
    return count


def _heads_too(rows: Sequence[Row], n: int, figures: bool) -> bool:
    """Whether a line of words is one more of the header's. `figures`: the body has some."""
    row, pitch = rows[n], _pitch(rows[n - 1], rows[n])
    labels = min((line[0] for line in rows), key=lambda run: run.right).right
    if (
        pitch < STAGGERED_EMS
        or row[0].left > labels
        or (all(line[0].left > labels for line in rows[:n]) and figures and len(row) > 1)
    ):
        return True
    if not figures:
        return len(row) > max(map(len, rows[:n])) + (rows[0][0].left > labels)
    wrapped = pitch < WRAPPED_EMS and any(
        wraps(run.text) or run.text.startswith("(") for run in row[1:]
    )
    return wrapped or len(row) > max(map(len, rows[:n]))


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
        return len(body) > 1 or awaited or (count > 0 and (marked or sum(figures) > 1))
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
    unheaded = not count or all(re.fullmatch(r"\d+|[ivx]+", text) for text in ends)
    titles = all(not is_figure(run.text) for row in rows for run in row[1:-1])
    return (
        unheaded
        and titles
        and len(pages) > 2
        and len(pages) > 0.7 * len(ends)
        and pages == sorted(pages)
    )
