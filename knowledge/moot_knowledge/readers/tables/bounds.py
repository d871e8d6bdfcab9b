"""Where one table ends and the next begins, in a grid that may hold several."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from moot_knowledge.readers.tables.grid import ROWS_SAMPLED, Row, columns_of, filled, kind
from moot_knowledge.readers.tables.headers import Parts, divide, is_lone

MAX_CUTS = 4  # across and down in turn
LONG_NAME = 60
ROWS_NEAR = 12
Verdict = Literal["same", "new", "unsure"]


class Found(NamedTuple):
    parts: Parts
    unsure: bool = False  # its first row may be a header, or go on with the table above


def on_sheet(rows: Sequence[Row], cuts: int = MAX_CUTS) -> Iterator[Found]:
    """Tables under and beside each other."""
    for found in stacked(rows, sheet=True):
        whole = [row for part in found.parts for row in part]
        edges = (_edges(whole) or _twins(found.parts)) if cuts else []
        if not edges:
            yield found
            continue
        for first, last in pairwise([0, *edges, max(len(row.cells) for row in whole)]):
            # A title across both tables goes with the first.
            cut = (r.only(() if first in r.wide else range(first, last)) for r in whole)
            yield from on_sheet(filled(cut), cuts - 1)


def stacked(rows: Sequence[Row], sheet: bool = False) -> Iterator[Found]:
    """Off a sheet, an empty row is only spacing, so a new header needs another sign."""
    start, unsure = 0, False
    while start < len(rows):
        titles, header, sample = divide(rows[start : start + 4 * ROWS_SAMPLED])
        if unsure:
            header, sample = (), [*header, *sample]
        top = start + len(titles) + len(header)
        end, verdict = _end(rows, top, header, sheet)
        if end < len(rows) and not unsure:  # judge it again without the next table's rows
            titles, header, _ = divide(rows[start:end])
            top = start + len(titles) + len(header)
        yield Found(Parts(titles, header, rows[top:end]), unsure)
        start, unsure = end, verdict == "unsure"


class Signs(NamedTuple):
    """That a row may start another table."""

    apart: bool  # a gap comes before it
    titled: bool
    again: bool  # it starts as the header does
    bold: bool


def _end(rows: Sequence[Row], top: int, header: Sequence[Row], sheet: bool) -> tuple[int, Verdict]:
    """Where the table ends whose body starts at `top`."""
    last = top  # the last row that is surely of this table
    stubs = {row.at(0) for row in header}
    for n in range(top + 1, len(rows)):
        row = rows[n]
        if is_lone(row):
            continue
        between = rows[last + 1 : n]
        apart = sheet and (row.gap or any(each.gap for each in between))
        again = row.at(0) in stubs and bool(
            row.at(0) or (rows[last].at(0) and not header[-1].at(0))
        )
        bold = row.strong and not rows[last].strong
        unnamed = not row.at(0) and bool(rows[last].at(0))
        if (apart or again or bold or unnamed or (sheet and between)) and not _repeats(row, header):
            above = rows[max(top, last - ROWS_NEAR) : last + 1]
            # A title after a gap, unless this table's rows stand under such lines from the start.
            titled = sheet and any(each.gap for each in between) and not is_lone(rows[top])
            signs = Signs(apart, titled, again, bold)
            verdict = _judge(above, row, rows[n + 1 : n + ROWS_NEAR], signs)
            if verdict == "new" and top < last == n - 1 and not row.gap and _groups(rows[last]):
                return last, verdict
            if verdict == "new" or (verdict == "unsure" and header):
                # What stands right under the last row, before the gap, is a note on this table.
                return next((m for m in range(last + 1, n + 1) if rows[m].gap), last + 1), verdict
        last = n
    return len(rows), "same"


def _groups(row: Row) -> bool:
    """Whether it may be the upper level of a header that follows."""
    return "figure" not in row.kinds() and (bool(row.wide) or not row.at(0))


def _repeats(row: Row, header: Sequence[Row]) -> bool:
    """As a printed table's header does on each page."""
    return len(header) == 1 and row.cells == header[0].cells


def _judge(above: Sequence[Row], row: Row, below: Sequence[Row], signs: Signs) -> Verdict:
    if below and _is_header(above, row, below, signs):
        return "new"
    if "figure" in row.kinds():
        # Under a title of their own, or as a list of names and values, they are other figures.
        pairs = all(len(each.cells) == 2 for each in (row, *below))
        narrower = pairs and all(len(each.cells) > 2 for each in above)
        return "unsure" if signs.titled or (signs.apart and narrower) else "same"
    if signs.apart and below and not columns_of("figure", above):
        return _among_words(above, row, below, signs)
    return "same"


def _is_header(above: Sequence[Row], row: Row, below: Sequence[Row], signs: Signs) -> bool:
    if signs.again and row.at(0):
        return True
    if "figure" in row.kinds():
        return signs.apart and (signs.again or (signs.bold and not row.at(0)))
    prose = any(len(cell) > LONG_NAME and cell.endswith(".") for cell in row.cells)
    if prose or any(kind(row.at(n)) == "date" for n in columns_of("date", above)):
        return False
    marked = signs.again or (signs.bold and not below[0].strong)
    figures, following = columns_of("figure", above), columns_of("figure", below[:3])
    if not (over := [row.at(n) for n in figures if row.at(n)]):
        named = any(kind(row.at(n)) in ("words", "date") for n in following)
        return named or (marked and not figures and (signs.apart or signs.bold))
    if 2 * len(over) <= len(figures) and not (signs.apart and len(row.own()) > 1):
        return False  # a remark under one column, such as a test's result
    # A figure may look like a year, and a row may say "unknown" all along.
    kinds = Counter(map(kind, over))
    if kinds["none"] or not (signs.apart or following):
        return False
    if marked or (len(over) > 1 and not row.at(0)):
        return True
    if kinds["date"] == 1 or len(set(over)) < min(len(over), 2):
        return False
    return signs.apart or len(over) > 1


def _among_words(above: Sequence[Row], row: Row, below: Sequence[Row], signs: Signs) -> Verdict:
    """With no figures to go by, a row of values shares words with its columns."""
    if below[0].gap or (above[-1].gap and len(above) > 1) or "date" in row.kinds():
        return "same"
    for n, cell in enumerate(row.cells):
        words = set(cell.casefold().split())
        if len(cell) > LONG_NAME or any(words & set(r.at(n).casefold().split()) for r in above):
            return "same"
    again = {other.at(0) for other in above} & {other.at(0) for other in below}
    wider = len(row.cells) > max(len(other.cells) for other in above)
    if signs.titled or wider or again - {""}:
        return "new"
    return "unsure" if len(above) > 1 else "same"


def _edges(rows: Sequence[Row]) -> list[int]:
    """The columns at which another table starts: after an empty one, with its own row names."""
    wide = [row for row in rows if not is_lone(row)]
    used = {n for row in wide for n, cell in enumerate(row.cells) if cell}
    runs = [list(run) for _, run in groupby(range(max(used, default=0) + 1), used.__contains__)]
    runs = [run for run in runs if run[0] in used]
    edges = []
    for left, right in pairwise(runs):
        ours, theirs = (
            [row for row in wide if any(row.cells[run[0] : run[-1] + 1])] for run in (left, right)
        )
        named = right[0] not in columns_of("figure", theirs[1:])
        counted = [row.at(right[0]) for row in theirs[1:4]] == ["1", "2", "3"]
        twin = any(row.at(right[0]) == row.at(0) != "" for row in theirs[:2])
        apart = right[0] - left[-1] > 2 or theirs[-1].number > ours[-1].number
        if min(len(left), len(right)) > 1 and (named or counted or twin or apart):
            edges.append(right[0])
    return edges


def _twins(parts: Parts) -> list[int]:
    """With no empty column between two tables, the second repeats the name of the first column."""
    if len(parts.header) != 1 or 0 in columns_of("figure", parts.body):
        return []
    [header] = parts.header
    return [
        n for n in header.own() if 1 < n < len(header.cells) - 1 and header.at(n) == header.at(0)
    ]
