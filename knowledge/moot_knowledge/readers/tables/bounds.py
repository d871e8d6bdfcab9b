"""Where one table ends and the next begins, in a grid that may hold several."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from moot_knowledge.readers.tables.grid import ROWS_SAMPLED, Row, columns_of, filled, kind
from moot_knowledge.readers.tables.headers import Parts, divide, is_lone

MAX_CUTS = 4  # across and down in turn
LONG_NAME = 60


class Found(NamedTuple):
    parts: Parts
    unsure: bool = False  # its first row may be a header, or go on with the table above


def on_sheet(rows: Sequence[Row], cuts: int = MAX_CUTS) -> Iterator[Found]:
    """Tables under and beside each other."""
    for found in stacked(rows, sheet=True):
        whole = [row for part in found.parts for row in part]
        edges = _edges(whole) if cuts else []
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


Verdict = Literal["same", "new", "unsure"]


def _end(rows: Sequence[Row], top: int, header: Sequence[Row], sheet: bool) -> tuple[int, Verdict]:
    last = top  # the last row that is surely of this table
    for n in range(top + 1, len(rows) - 1):
        row = rows[n]
        if len(row.own()) == 1 and row.at(0):
            continue
        between = rows[last + 1 : n]
        apart = sheet and (row.gap or any(each.gap for each in between))
        signed = (
            (row.strong and not rows[last].strong)
            or (not row.at(0) and bool(rows[last].at(0)))
            or (bool(row.at(0)) and any(row.at(0) == each.at(0) for each in header))
        )
        if (apart or signed or (sheet and between)) and not _repeats(row, header):
            above = rows[max(top, last - ROWS_SAMPLED) : last + 1]
            verdict = _judge(above, row, rows[n + 1 : n + ROWS_SAMPLED], apart, signed)
            if verdict == "unsure" and between and apart:
                verdict = "new"  # it has a title
            if verdict != "same" and (header or verdict == "new"):
                # What stands right under the last row, before the gap, is a note on this table.
                return next((m for m in range(last + 1, n + 1) if rows[m].gap), last + 1), verdict
        last = n
    return len(rows), "same"


def _repeats(row: Row, header: Sequence[Row]) -> bool:
    """As a printed table's header does on each page."""
    return len(header) == 1 and row.cells == header[0].cells


def _judge(
    above: Sequence[Row], row: Row, below: Sequence[Row], apart: bool, signed: bool
) -> Verdict:
    if "figure" in row.kinds() and not (apart and signed and row.strong):
        return "same"
    if any(len(cell) > LONG_NAME and cell.endswith(".") for cell in row.cells):
        return "same"
    if figures := columns_of("figure", above):
        over = [row.at(n) for n in figures if row.at(n)]
        kinds = Counter(map(kind, over))
        if not over:  # another table only if it has figures of its own under these names
            named = any(row.at(n) for n in columns_of("figure", below))
            return "new" if named else "same"
        # A figure may look like a year, and a row may say "unknown" all along.
        alike = kinds["date"] == 1 or (len(over) > 1 and len(set(over)) == 1)
        if kinds["none"] or (alike and not signed):
            return "same"
        return "new" if apart or columns_of("figure", below[:3]) else "same"
    if any(kind(row.at(n)) == "words" for n in columns_of("figure", below[:3])):
        return "new"
    if not apart:
        return "new" if signed and row.strong and not below[0].strong else "same"
    return "new" if signed else _among_words(above, row, below)


def _among_words(above: Sequence[Row], row: Row, below: Sequence[Row]) -> Verdict:
    """With no figures to go by, a row of values shares words with its columns."""
    if below[0].gap or above[-1].gap or "date" in row.kinds():
        return "same"
    for n, cell in enumerate(row.cells):
        words = set(cell.casefold().split())
        if any(words & set(other.at(n).casefold().split()) for other in above):
            return "same"
    again = {other.at(0) for other in above} & {other.at(0) for other in below}
    return "new" if again or len(row.cells) > max(len(r.cells) for r in above) else "unsure"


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
        twin = any(row.at(right[0]) == row.at(0) != "" for row in theirs[:2])
        apart = right[0] - left[-1] > 2 or theirs[-1].number > ours[-1].number
        if min(len(left), len(right)) > 1 and (named or twin or apart):
            edges.append(right[0])
    return edges
