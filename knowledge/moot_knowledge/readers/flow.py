"""Paragraphs and tables in their order, as every formatted document has them."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from moot_knowledge.readers import runs, tables
from moot_knowledge.readers.blocks import TABLE_LABEL, Shape
from moot_knowledge.readers.content import ANCHOR, GAP, Builder
from moot_knowledge.readers.runs import Look, Run

MAX_LOCATOR = 100
MAX_HEADING = 250
FULL_STOP = re.compile(rf"[.。](?:\s|{ANCHOR.pattern})*$")
# Built-in styles have English names in the file, whatever language the program shows.
STYLES: dict[str, Shape | None] = {
    "heading|title|subtitle": "heading",
    "(intense )?quot": "quote",
    "list": "item",
    r"(toc|contents|index) (\d|heading)|table of figures|(endnote ?)?bibliography": None,
}


class Style(NamedTuple):
    shape: Shape | None = "paragraph"  # None: it stays in the text, but is never cited
    level: int = 1
    caption: bool = False
    outlined: bool = False  # a heading only by its outline level, which prose often has too

    def named(self, name: str) -> "Style":
        """That of the style `name`, which is based on this one."""
        name = name.casefold()
        shape = next((STYLES[start] for start in STYLES if re.match(start, name)), self.shape)
        level = re.fullmatch(r"heading ?(\d)", name)
        return Style(shape, int(level[1]) if level else self.level, name.startswith("caption"))


class Paragraph(NamedTuple):
    text: str
    style: Style = Style()
    strong: bool = False
    origin: Any = None  # in HTML, its element


class Box(NamedTuple):
    """A table's cell."""

    parts: Sequence["Part"] = ()
    rows: int = 1
    columns: int = 1
    strong: bool = False
    under: bool = False  # it is merged into the cell above
    beside: bool = False  # or into the cell to its left


class Grid(NamedTuple):
    rows: Sequence[Sequence[Box]]
    caption: str = ""
    header_rows: int | None = None
    origin: Any = None


Part = Paragraph | Grid


class Flow:
    """Gathers the parts of a document's body, or of one cell, note or text box."""

    def __init__(self, builder: Builder, place: str = "") -> None:
        self.parts: list[Part] = []
        self._builder, self._place = builder, place
        self._runs: list[Run] = []
        self._beside: list[Part] = []

    def add(self, text: str | None, look: Look) -> None:
        if text:
            self._runs.append((text, look))

    def unread(self, kind: str, look: Look, inline: bool = False) -> None:
        if not look.gone:
            self._builder.unread(kind, self._place)
            self.add(GAP * inline, Look())

    def footnote(self, key: Hashable, parts: Sequence[Part], locator: str = "footnote") -> None:
        self.add(self._builder.anchor(key), Look())
        self._builder.footnote(key, text_of(parts), locator=locator)

    def box(self, parts: Iterable[Part]) -> None:
        """A text box follows the paragraph that holds it, so that it cuts no sentence."""
        self._beside += parts

    def end(self, style: Style = Style(), origin: Any = None) -> None:  # noqa: B008
        if self._runs and (text := runs.joined(self._builder, self._runs, self._place)).strip():
            prose = len(text) > MAX_HEADING or (style.outlined and FULL_STOP.search(text))
            style = Style() if prose and style.shape == "heading" else style
            self.parts.append(Paragraph(text, style, runs.is_bold(self._runs), origin))
        self.parts += self._beside
        self._runs, self._beside = [], []

    def table(self, grid: Grid) -> None:
        """One that only arranges its contents on the page is read cell by cell."""
        rows = _merged(grid.rows)
        if _is_layout(rows):
            self.parts += [Paragraph(grid.caption, origin=grid.origin)] if grid.caption else []
            self.parts += (part for row in rows for box in row for part in box.parts)
            return
        self.parts.append(grid._replace(rows=rows))
        for row in rows:  # a table in a cell follows, under the name of that cell's row
            inner = (part for box in row for part in box.parts if isinstance(part, Grid))
            self.parts += (g._replace(caption=g.caption or text_of(row[0].parts)) for g in inner)


def text_of(parts: Iterable[Part]) -> str:
    return " ".join(part.text for part in parts if isinstance(part, Paragraph))


def _merged(rows: Sequence[Sequence[Box]]) -> list[list[Box]]:
    """With spans in place of the cells that are merged into others."""
    found: list[list[Box]] = []
    above: dict[int, tuple[list[Box], int]] = {}
    for row in rows:
        kept: list[Box] = []
        starts, column = {}, 0
        for box in row:
            if box.beside:
                if kept and not box.under:
                    kept[-1] = kept[-1]._replace(columns=kept[-1].columns + box.columns)
            elif box.under and column in above:
                upper, n = starts[column] = above[column]
                upper[n] = upper[n]._replace(rows=upper[n].rows + 1)
            else:
                starts[column] = (kept, len(kept))
                kept.append(box)
            column += box.columns
        found.append(kept)
        above = starts
    return found


def _is_layout(rows: Sequence[Sequence[Box]]) -> bool:
    filled = [boxes for row in rows if (boxes := [box for box in row if box.parts])]
    if len(filled) < 2 or all(len(row) < 2 for row in filled):
        return True
    boxes = [box for row in filled for box in row]
    if any(len(box.parts) > 2 and any(map(_is_heading, box.parts)) for box in boxes):
        return True
    nested = [any(isinstance(p, Grid) for box in row for p in box.parts) for row in filled]
    return any(nested) and (nested[0] or len(filled[0]) < 2)


def _is_heading(part: Part) -> bool:
    return isinstance(part, Paragraph) and part.style.shape == "heading"


class Writer:
    """With `sections`, text is cited by the heading above it, and otherwise by `place`."""

    def __init__(self, builder: Builder, place: str | None = None, sections: bool = False) -> None:
        self._builder, self._place, self._sections = builder, place, sections
        if place:
            builder.mark(locator=place)

    def write(self, parts: Sequence[Part]) -> None:
        for part in _captioned(parts):
            if isinstance(part, Grid):
                self._table(part)
                continue
            shape, level = part.style.shape, part.style.level
            if shape == "heading" and self._sections:
                self._place = " ".join(ANCHOR.sub("", part.text).split())[:MAX_LOCATOR]
                self._builder.mark(locator=self._place)
            if shape:
                self._builder.add(shape, part.text, level=level)
            else:
                self._builder.keep(part.text)

    def _table(self, grid: Grid) -> None:
        name = f"table {self._builder.tables + 1}"
        if self._place and not self._sections:
            name = f"{self._place}, {name}"
        rows = ([_cell(box) for box in row] for row in grid.rows)
        tables.add(self._builder, rows, name, caption=grid.caption, header_rows=grid.header_rows)
        self._builder.mark(locator=self._place)


def _cell(box: Box) -> tables.Cell:
    bold = all(isinstance(part, Paragraph) and part.strong for part in box.parts)
    return tables.Cell(text_of(box.parts), box.rows, box.columns, box.strong or bold)


def _captioned(parts: Sequence[Part]) -> Iterator[Part]:
    """A caption goes to the table under it, or else to the one above."""
    found: list[Part | None] = [None, *parts, None]
    for side in (-1, 1):
        for n, grid in enumerate(found):
            if isinstance(grid, Grid) and not grid.caption:
                near = found[n + side]
                if isinstance(near, Paragraph) and not _is_heading(near) and _is_caption(near):
                    found[n], found[n + side] = grid._replace(caption=near.text), None
    return filter(None, found)


def _is_caption(paragraph: Paragraph) -> bool:
    return paragraph.style.caption or bool(TABLE_LABEL.match(paragraph.text))
