"""Which rows of a table are its header, and what they call each column."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from moot_knowledge.readers.tables.grid import ROWS_SAMPLED, Row, bare, columns_of, kind

MAX_LEVELS = 4
MAX_NAME = 300
ROW_MARKS = (re.compile(r".*[:：]$"), re.compile(r"\(?(?:\d+|[ivx]+|[IVX]+|[a-z])[.)]"))
DIGITS = re.compile(r"[-+−–\d.,'’ ]+")
UNIT = re.compile(r"[(\[].{1,20}[)\]]|\D{0,8}")


class Parts(NamedTuple):
    titles: Sequence[Row]
    header: Sequence[Row]
    body: Sequence[Row]


def divide(rows: Sequence[Row], header_rows: int | None = None) -> Parts:
    """`header_rows`, where the format tells it, counts from the table's top."""
    sample = rows[:ROWS_SAMPLED]
    widths = Counter(len(row.cells) for row in sample if len(row.own()) > 1)
    usual = max(widths, key=lambda width: (widths[width], width), default=2)
    top = 0
    while top < len(rows) and _is_title(rows[top], rows[top + 1 : top + 2], usual):
        top += 1
    if header_rows is not None:
        end = sum(row.number <= header_rows for row in sample)
        top = sum(is_lone(row) for row in rows[: min(top, end)])
    else:
        end = top + _heads(rows[top : top + ROWS_SAMPLED])
        while top < end < min(top + MAX_LEVELS, len(rows) - 1):
            if not _goes_on(rows[end - 1], rows[end], rows[end + 1 : end + ROWS_SAMPLED]):
                break
            end += 1
    return Parts(rows[:top], rows[top:end], rows[end:])


def is_lone(row: Row) -> bool:
    """Whether it has one cell, at its start, as a title, a note or a section's name has."""
    return (len(row.cells) == 1 or 1 in row.wide) and row.own() == [0]


def _is_title(row: Row, following: Sequence[Row], usual: int) -> bool:
    """A title, or a line such as "Exported, 3 May"."""
    own = row.own()
    if is_lone(row) or not following:
        return len(own) == 1
    [below] = following
    if len(own) == 1:  # further right, it names a column or a group of them
        return below.gap and (usual > 2 or bool(below.at(0)) == ("figure" not in below.kinds()))
    short = len(row.cells) < usual and own == list(range(len(row.cells))) and bool(below.at(0))
    return short and (len(own) == 2 or below.gap or "figure" not in below.kinds())


def _heads(rows: Sequence[Row]) -> bool:
    """Whether the first row names the columns of the others."""
    if len(rows) < 2 or any(len(cell) > MAX_NAME for cell in rows[0].cells):
        return False
    first, *body = rows
    if first.strong and not all(row.strong for row in body):
        return True
    if not first.at(0) and any(row.at(0) for row in body):
        return True
    if _has_figures(first, body) or _is_like(first, body):
        return False
    dated = (n for n in range(len(first.cells)) if kind(first.at(n)) == "date")
    if any(all(kind(row.at(n)) in ("date", "none") for row in body) for n in dated):
        return len([cell for cell in first.cells if kind(cell) == "date"]) > 1
    # Two columns whose values are of all sorts are a form: each row is named by its first cell.
    values = {row.at(1): kind(row.at(1)) for row in body if row.cells != first.cells}.values()
    kinds = Counter(values)
    words, others = kinds["words"], kinds["figure"] + kinds["date"]
    form = all(len(row.cells) <= 2 for row in rows)
    return not (form and others and words >= max(2, others / 2))


def _has_figures(row: Row, body: Sequence[Row]) -> bool:
    """ "10 mg" or "<18" over bare numbers is a name. Over others of its kind, it is a figure."""
    return any(
        DIGITS.sub("", bare(cell)) in {"", *(DIGITS.sub("", bare(other.at(n))) for other in body)}
        for n, cell in enumerate(row.cells)
        if kind(cell) == "figure"
    )


def _is_like(first: Row, body: Sequence[Row]) -> bool:
    """Whether it is named or numbered as the next row is, or shares a value with a later one."""
    if any(mark.match(first.at(0)) and mark.match(body[0].at(0)) for mark in ROW_MARKS):
        return True
    near = takewhile(lambda row: not row.gap, body)
    others = [row for row in near if row.at(0) != first.at(0) and "figure" not in row.kinds()]
    return any(
        kind(cell) == "words" and 2 * sum(row.at(n) == cell for row in others) >= len(body)
        for n, cell in enumerate(first.cells)
    )


def _goes_on(above: Row, row: Row, body: Sequence[Row]) -> bool:
    """Whether `row` is one more level of the header."""
    if is_lone(row):
        return False
    unnamed = kind(row.at(0)) == "none" or 0 in row.tall
    if row.tall or (unnamed and above.wide):
        return True
    if "figure" in row.kinds():
        return False
    if above.strong and row.strong and not all(below.strong for below in body):
        return True
    figures = columns_of("figure", body)
    if unnamed:
        named = 2 * sum(bool(below.at(0)) for below in body) >= len(body)
        return bool(figures) or (named and _has_groups(above, row))
    grouped = _has_groups(above, row)
    if figures:  # under an empty corner, the first column's name is still to come
        named = all(kind(row.at(n)) != "none" for n in figures)
        worded = len(figures) > 1 and all(kind(row.at(n)) == "words" for n in figures)
        return (grouped and named) or (worded and not above.at(0))
    return (
        grouped and not above.at(0) and (bool(above.wide) or len(set(row.cells)) < len(row.cells))
    )


def _has_groups(above: Row, row: Row) -> bool:
    names = [above.at(n) for n in range(1, len(row.cells)) if row.at(n)]
    return "" in names or len(set(names)) < len(names) or bool(above.wide)


def names(header: Sequence[Row], exact: bool = False) -> list[str]:
    """Each column's name, from the top down: "After, Cars". Unless `exact`, a group's name that
    stands in one cell, as CSV leaves a merged cell, goes to the whole group."""
    width = max((len(row.cells) for row in header), default=0)
    levels = [[row.at(n) for n in range(width)] for row in header]
    units = [""] * width
    if len(header) > 1 and _are_units(header[-2], header[-1]):
        units = ["" if kind(unit) == "none" else unit.strip("()[]") for unit in levels.pop()]
    for n in reversed(range(len(levels) - 1)):
        if not exact and not header[n].wide:
            levels[n] = _grouped(levels[n], levels[n + 1])
    columns = (dict.fromkeys(filter(None, column)) for column in zip(*levels, strict=True))
    joined = (", ".join(name.rstrip(":：") for name in column) for column in columns)
    return [f"{name} ({unit})" if unit else name for name, unit in zip(joined, units, strict=True)]


def _are_units(above: Row, row: Row) -> bool:
    short = all(map(UNIT.fullmatch, row.cells))
    return short and kind(row.at(0)) == "none" and not _has_groups(above, row)


def _grouped(upper: list[str], lower: list[str]) -> list[str]:
    # Where the lower names repeat, they show each group, wherever in it its name stands.
    counts = Counter(filter(None, lower))
    again = next((name for name in lower if counts[name] > 1), None)
    starts = [n for n, name in enumerate(lower) if name == again]
    if starts:
        ends = [*starts, starts[-1] + starts[1] - starts[0]]
        groups = [(a, upper[a:b], set(filter(None, upper[a:b]))) for a, b in pairwise(ends)]
        if all(len(named) == 1 for _, _, named in groups):
            found = upper.copy()
            for start, cells, [name] in groups:
                found[start : start + len(cells)] = [name] * len(cells)
            return found
    found = upper[:2]  # the first column names the rows
    for n in range(2, len(upper)):
        found.append(upper[n] or (found[-1] if lower[n] and lower[n - 1] else ""))
    return found
