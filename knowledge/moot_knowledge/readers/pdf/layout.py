"""A sheet's lines and tables in reading order, each table with its caption."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from moot_knowledge.language.detection import joint
from moot_knowledge.readers.content import raised
from moot_knowledge.readers.pdf import aligned, columns, grids
from moot_knowledge.readers.pdf.sheet import CAPTION, MARKER, Run, Sheet, Table, rows_of

CAPTION_LINES = 6
OUTER, LOW = 0.18, 0.35  # of a page's height: the widest margin, and room for footnotes too
# "Table 2 shows" begins a sentence.
TITLED = re.compile(CAPTION.pattern + r"(?! ?[,)]| (?-i:[a-z]))(?!\d)", re.IGNORECASE)


@dataclass(slots=True, eq=False)
class Line:
    text: str
    page: int
    size: float
    bold: bool
    left: float
    right: float
    base: float
    height: float  # from 0 at the page's foot to 1 at its top
    ocr: bool
    outer: bool  # it stands where a running head or foot would
    aside: bool  # it runs another way than the rest of its page
    box: int = 0  # lines that are set close together share one
    edge: float = 0  # the right edge of its box


def laid_out(sheet: Sheet, page: int, aside: bool, awaited: bool) -> list[Line | Table]:
    items: list[Line | Table] = []
    for part in _parts(sheet, awaited):
        if isinstance(part, Table):
            part.page = page
            _, top, _, bottom = sheet.box
            part.low = bottom - part.bottom < LOW * (bottom - top)
            part.outer = min(part.bottom - top, bottom - part.top) < OUTER * (bottom - top)
            items.append(part)
            continue
        for region in columns.regions(part, columns.of_any_text):
            lines = list(
                _lines([run for run in region if isinstance(run, Run)], sheet, page, aside)
            )
            _box(lines, len(items))
            items += lines
    return _captioned(items)


def _parts(sheet: Sheet, awaited: bool) -> Iterator[list[Run] | Table]:
    tables = grids.take(sheet)
    rows = rows_of(sheet.runs)
    head, foot = (_apart(edge, sheet) for edge in (rows[:3], rows[:-4:-1]))
    sheet.outer = {*head, *foot}
    yield head
    inner = [run for run in sheet.runs if run not in sheet.outer]
    for region in columns.regions([*inner, *tables], columns.of_prose):
        runs = [item for item in region if isinstance(item, Run)]
        for table in sorted(
            (item for item in region if isinstance(item, Table)), key=lambda t: t.top
        ):
            yield from aligned.split([run for run in runs if run.base < table.top], sheet, awaited)
            runs = [run for run in runs if run.base >= table.top]
            yield table
        yield from aligned.split(runs, sheet, awaited)
    yield foot


def _apart(rows: Sequence[list[Run]], sheet: Sheet) -> list[Run]:
    """The first of the rows from a page's edge, if it stands off as a running head does."""
    if len(rows) < 3:
        return []
    first, second, third = (row[0].base for row in rows)
    near = min(first - sheet.box.top, sheet.box.bottom - first) < OUTER * (
        sheet.box.bottom - sheet.box.top
    )
    gap = abs(second - first) / rows[0][0].size
    tabular = len(rows[0]) > 3 or (
        len(rows[0]) > 1
        and len(rows[1]) > 1
        and gap < 3.6
        and abs(second - first) < 1.4 * abs(third - second)
    )
    return rows[0] if near and gap > 2.2 and not tabular else []


def _lines(runs: Sequence[Run], sheet: Sheet, page: int, aside: bool) -> Iterator[Line]:
    for row in rows_of(runs):
        pieces = [[row[0]]]
        for last, run in pairwise(row):
            if not _adjoins(last, run):
                pieces.append([])
            pieces[-1].append(run)
        for piece in pieces:
            main = max(piece, key=lambda run: len(run.text))
            text = piece[0].text
            for last, run in pairwise(piece):
                touching = run.left - last.right < 0.15 * main.size and not run.ocr
                text += ("" if touching else joint(text, run.text)) + _lifted(run, main)
            if text := " ".join(text.split()):
                yield Line(
                    text=text,
                    page=page,
                    size=main.size,
                    bold=all(run.bold for run in piece if len(run.text) > 1) and main.bold,
                    left=piece[0].left,
                    right=piece[-1].right,
                    base=main.base,
                    height=(sheet.box.bottom - main.middle[1]) / (sheet.box.bottom - sheet.box.top),
                    ocr=any(run.ocr for run in piece),
                    outer=main in sheet.outer,
                    aside=aside,
                )


def _lifted(run: Run, main: Run) -> str:
    high = run.size < 0.86 * main.size and main.base - run.base > 0.18 * main.size
    return raised(run.text) if high else run.text


def _adjoins(last: Run, run: Run) -> bool:
    gap = (run.left - last.right) / max(last.size, run.size)
    if MARKER.fullmatch(last.text) or re.fullmatch(r"[\d.]+", last.text):
        return gap < 5
    if last.text.endswith(":"):
        return gap < 10
    return gap < (4 if abs(last.size - run.size) < 0.5 else 1)


def _box(lines: Sequence[Line], first: int) -> None:
    for n, (above, line) in enumerate(zip([None, *lines], lines, strict=False)):
        close = (
            above
            and 0 < line.base - above.base < 1.55 * line.size
            and abs(line.size - above.size) < 0.15 * line.size
            and line.left < above.right
            and above.left < line.right
        )
        line.box = above.box if above and close else first + n
    for _, group in groupby(lines, lambda line: line.box):
        together = list(group)
        edge = max(line.right for line in together)
        for line in together:
            line.edge = edge


def _wraps_into(above: Line | Table, line: Line) -> bool:
    """As in a sentence that ends "are shown in / Table 2."."""
    return (
        isinstance(above, Line)
        and above.box == line.box
        and above.text[-1].islower()
        and line.text.endswith(".")
        and len(line.text) < 12
    )


def _captioned(items: list[Line | Table]) -> list[Line | Table]:
    """A caption goes to the nearer of the tables before and after it."""
    taken: set[Line] = set()
    for n, item in enumerate(items):
        if not isinstance(item, Line) or not TITLED.match(item.text):
            continue
        if n and _wraps_into(items[n - 1], item):
            continue
        lines: list[Line] = []
        choices: list[tuple[float, Table, list[Line]]] = []
        for other in items[n : n + CAPTION_LINES + 1]:
            if isinstance(other, Table):
                choices.append((other.top - lines[-1].base, other, lines))
                break
            if lines and (
                TITLED.match(other.text) or not 0 <= other.base - lines[-1].base < 2.2 * item.size
            ):
                break
            lines.append(other)
        if n and isinstance(before := items[n - 1], Table):
            own = [line for line in lines if line.box == item.box]
            choices.append((item.base - item.size - before.bottom, before, own))
        choices = [
            choice
            for choice in choices
            if not CAPTION.match(choice[1].caption) and -item.size < choice[0] < 5 * item.size
        ]
        if choices:
            _, table, lines = min(choices, key=lambda choice: choice[0])
            table.caption = " ".join([*(line.text for line in lines), table.caption]).strip()
            taken.update(lines)
    return [item for item in items if item not in taken]
