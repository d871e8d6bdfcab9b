"""The rows of an unruled table, each made of one printed line or of several."""

from collections.abc import Sequence
from itertools import chain, pairwise

from moot_knowledge.readers.pdf.headers import nearest, under
from moot_knowledge.readers.pdf.sheet import (
    STAGGERED_EMS,
    WRAPPED_EMS,
    Box,
    Run,
    has_room,
    is_figure,
    text_of,
    wraps,
)
from moot_knowledge.readers.tables import Cell

AFTERTHOUGHT = ("(", "[", "±", "%", "*")  # how a figure's error or share begins

Record = list[list[Run]]  # by column


def of(
    rows: Sequence[Sequence[Run]], columns: Sequence[Box], floors: Sequence[float]
) -> list[Record] | None:
    """None if it is not sure which figures go together. `floors` are the table's rules."""
    lines = [_sorted(row, columns) for row in rows]
    lines = _spread(lines) or lines
    steps = list(pairwise(next(filter(None, line[::-1]))[0] for line in lines))
    ruled = [any(above.base < y < below.base for y in floors) for above, below in steps]
    pitches = [(below.base - above.base) / max(above.size, below.size) for above, below in steps]
    tight = min((pitch for pitch in pitches if pitch > STAGGERED_EMS), default=0)
    spaced = [
        rule or pitch > min(WRAPPED_EMS, tight + 0.15)
        for rule, pitch in zip(ruled, pitches, strict=True)
    ]
    fresh = [
        pitch > STAGGERED_EMS and _is_fresh(lines, n, columns) for n, pitch in enumerate(pitches, 1)
    ]
    worded = [
        rule or pitch > WRAPPED_EMS or new
        for rule, pitch, new in zip(ruled, pitches, fresh, strict=True)
    ]
    for starts in (ruled, spaced, worded):
        # Rules or spacing may part groups of rows only.
        hidden = sum(new and not start for new, start in zip(fresh, starts, strict=True))
        records = _joined(lines, starts)
        if (
            hidden <= sum(starts) / 2
            and not any(map(_is_doubtful, records))
            and not _swallows(lines, starts, fresh)
        ):
            straddles = any(
                is_figure(run.text) and len(under(run, columns)) > 1 and " " in run.text
                for run in chain(*rows)
            )
            return records if not straddles and _labelled(records, floors) else None
    return None


def _sorted(row: Sequence[Run], columns: Sequence[Box]) -> Record:
    line: Record = [[] for _ in columns]
    for run in row:
        line[(under(run, columns) or [nearest(run, columns)])[0]].append(run)
    return line


def _spread(lines: Sequence[Record]) -> list[Record] | None:
    """Where each label stands at the middle of its rows: those rows, each with the label."""
    labels = [line[0] for line in lines if line[0]]
    waiting = [line for line in lines if any(line[1:])]
    if lines[0][0] or not all(_figures(line[1:]) for line in waiting):
        return None
    spread: list[Record] = []
    for label in labels:
        bases = [next(chain(*line[1:])).base for line in waiting]
        misses = [abs((bases[0] + base) / 2 - label[0].base) for base in bases]
        if min(misses, default=label[0].size) > 0.25 * label[0].size:
            return None
        count = misses.index(min(misses)) + 1
        if len({text_of(line[1]) for line in waiting[:count]}) < count:
            return None  # the rows of one group differ in their next cell
        spread += [[label, *line[1:]] for line in waiting[:count]]
        del waiting[:count]
    return None if waiting else spread


def _figures(cells: Record) -> int:
    return sum(
        is_figure(run.text) and not run.text.startswith(AFTERTHOUGHT) for run in chain(*cells)
    )


def _is_fresh(lines: Sequence[Record], n: int, columns: Sequence[Box]) -> bool:
    """Whether a line begins a row, by its words and those of the line above."""
    above, line = lines[n - 1], lines[n]
    label = line[0][0].text if line[0] else ""
    roomy = [
        bool(upper and lower) and has_room(upper, lower, column.right - column.left)
        for upper, lower, column in zip(above, line, columns, strict=True)
    ]
    goes_on = (
        not label
        or label.startswith(AFTERTHOUGHT)
        or (wraps(label) and bool(above[0]) and not roomy[0])
    )
    if _figures(line[1:]):  # they may stand on the last line of a label, or beside its middle
        return bool(_figures(above[1:])) or not goes_on or (bool(label) and any(above[1:]))
    if not label:  # a cell that was empty on the line above cannot be going on
        return any(
            lower and not upper and not lower[0].text.startswith(AFTERTHOUGHT)
            for upper, lower in zip(above, line, strict=True)
        ) and any(above[1:])
    return not goes_on or (sum(roomy) > 0 and wraps(text_of(lines[0][0])))


def _swallows(lines: Sequence[Record], starts: Sequence[bool], fresh: Sequence[bool]) -> bool:
    """Whether a full row, or the name of a group of rows, would be joined to its neighbour."""
    return any(
        (
            new
            and not start
            and all(above)
            and all(line)
            and bool(_figures(above[1:]) or _figures(line[1:]))
        )
        or (
            new
            and not start
            and not any(above[1:])
            and bool(above[0] and line[0])
            and (above[0][0].bold != line[0][0].bold or line[0][0].left > above[0][0].left + 2)
        )
        for (above, line), start, new in zip(pairwise(lines), starts, fresh, strict=True)
    )


def _joined(lines: Sequence[Record], starts: Sequence[bool]) -> list[Record]:
    records: list[Record] = []
    for line, start in zip(lines, [True, *starts], strict=True):
        if start:
            records.append([[] for _ in line])
        for cell, runs in zip(records[-1], line, strict=True):
            cell += runs
    return records


def _is_doubtful(record: Record) -> bool:
    """Two figures in one cell, with no word or dash between them."""
    return any(
        _figures([runs]) > 1
        and all(
            is_figure(run.text) and not run.text.endswith(("-", "–", "to", ",")) for run in runs
        )
        for runs in record[1:]
    )


def _labelled(records: Sequence[Record], floors: Sequence[float]) -> bool:
    """Gives a row with no label that of its group. False if the groups cannot be told."""
    # A second column of names shows that the first is merged. Otherwise the row may be a total.
    seconds = [text_of(record[1]) for record in records]
    classes = len(records[0]) > 2 and len(set(seconds)) <= len(seconds) / 2
    bare = [
        n
        for n, record in enumerate(records)
        if not record[0] and record[1] and (classes or not _figures(record[1:2]))
    ]
    if not bare:
        return True
    bands = [sum(y < min(run.base for run in chain(*record)) for y in floors) for record in records]
    labels = [(band, record[0]) for band, record in zip(bands, records, strict=True) if record[0]]
    if sorted(band for band, _ in labels) == sorted(set(bands)):
        by_band = dict(labels)
        for record, band in zip(records, bands, strict=True):
            record[0] = by_band[band] if any(record[1:]) else []
        return True
    for n in bare:
        records[n][0] = records[n - 1][0]
    return bare[0] > 0  # or else a label stands amid its rows


def cells(record: Record, columns: Sequence[Box]) -> list[Cell]:
    found: list[Cell] = []
    n = 0
    while n < len(record):
        end = max([n, *(last for run in record[n] for last in under(run, columns))]) + 1
        width = 1 if not n or any(record[n + 1 : end]) else end - n
        found.append(Cell(text_of(record[n]), 1, width))
        n += width
    return found


def sectioned(rows: Sequence[list[Cell]], labels: Sequence[Sequence[Run]]) -> list[list[Cell]]:
    """A lone label that is bold, or has rows set in beneath it, names those rows."""
    found: list[list[Cell]] = []
    margin = None
    for row, label, following in zip(rows, labels, [*labels[1:], ()], strict=False):
        lone = bool(label) and not any(cell.text for cell in row[1:])
        if margin is not None and label and label[0].left < margin:
            margin = None
            found += [[]] * (not lone)  # an empty row ends a section
        if lone:
            inset = bool(following) and following[0].left > label[0].left + 2
            margin = label[0].left + 2 if inset else None
            row = [row[0]._replace(strong=inset or label[0].bold), *row[1:]]
        found.append(row)
    return found
