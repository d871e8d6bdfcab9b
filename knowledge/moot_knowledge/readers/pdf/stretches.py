"""Where on a page an unruled table may begin and end."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from moot_knowledge.readers.pdf.records import AFTERTHOUGHT
from moot_knowledge.readers.pdf.sheet import (
    CAPTION,
    MARKER,
    STAGGERED_EMS,
    WRAPPED_EMS,
    Box,
    Row,
    Rule,
    Run,
    Sheet,
    around,
    has_figures,
    is_figure,
    merged,
    overlap,
    pitch,
    wraps,
)

FURTHEST_ROW_EMS = 3.6
LEADERS = re.compile(r"(?: ?[.…·]){4,}")
NUMBERED = re.compile(r"\w+\.? [A-Z]?[\d.]+[.:]")  # "Figure 3:"
SIGN = re.compile(r"[$€£¥<>≤≥~]")


def tidy(row: Row) -> Row:
    """Less dot leaders, and with a sign or a bullet joined to what it stands before."""
    found: Row = []
    for run in row:
        if len(row) > 1 and (text := LEADERS.sub("", run.text)) != run.text:
            if not text:
                continue
            run = replace(run, text=text, right=min(run.right, run.left + run.size * len(text) / 2))
        if found and _leads(last := found[-1], run, len(found) == 1):
            gap = "" if SIGN.fullmatch(last.text) else " "
            run = replace(run, text=f"{last.text}{gap}{run.text}", left=found.pop().left)
        found.append(run)
    return found or row


def _leads(last: Run, run: Run, first: bool) -> bool:
    gap = (run.left - last.right) / run.size
    if is_figure(run.text):
        return gap < 0.2 or bool(SIGN.fullmatch(last.text))
    return gap < 0.2 or (
        first and gap < 3 and bool(MARKER.fullmatch(last.text) or NUMBERED.fullmatch(last.text))
    )


def of(rows: Sequence[Row], sheet: Sheet) -> Iterator[tuple[int, int]]:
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
    end, widest, figures = start + 1, rows[start], has_figures(rows[start])
    furthest = 0.0
    for n in range(start + 1, len(rows)):
        row, step = rows[n], pitch(rows[n - 1], rows[n])
        larger = min(run.size for run in row) > 1.12 * max(run.size for run in widest)
        if step > FURTHEST_ROW_EMS or larger or CAPTION.match(row[0].text):
            break
        if len(row) > 1:
            anew = step > 1.3 * furthest > 0 or _heads_another(
                row, rows[start], rows[n + 1 : n + 2]
            )
            if figures and anew and not has_figures(row):
                break
            end, widest, figures = n + 1, max(row, widest, key=len), figures or has_figures(row)
        elif not _fits(row[0], widest):
            break
        elif end == n and step < WRAPPED_EMS:
            end += _goes_on(row[0], widest, step < max(furthest - 0.2, STAGGERED_EMS))
        furthest = max(furthest, step)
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
        and any(map(has_figures, following))
    )


def _fits(run: Run, row: Row) -> bool:
    """Whether a lone line is a cell's, or names a group of rows, and is not prose."""
    if sum(overlap(run, other) > 0 for other in row) <= 1:
        return run.size < 1.15 * row[0].size
    short = run.right - run.left < 0.7 * (row[-1].right - row[0].left) and len(run.text) < 60
    return short and not run.text.endswith((".", "。")) and run.size < 1.05 * row[0].size


def _tops(above: Row, first: Row, widest: Row, sheet: Sheet) -> bool:
    """Whether a lone line over a table is part of its header."""
    if len(above) > 1 or CAPTION.match(above[0].text) or pitch(above, first) > 2.4:
        return False
    box = around(widest)
    if any(above[0].base < rule.at < first[0].base for rule in floors(sheet, box)):
        return False
    run = above[0]
    inside = widest[0].right < run.left and run.right < box.right + 2 * run.size
    title = run.bold and not first[-1].bold
    return inside and not title and run.size < 1.15 * first[0].size and not run.text.endswith(".")


def floors(sheet: Sheet, box: Box) -> list[Rule]:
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
