"""XLSX: the tables of every visible sheet, less their hidden rows and columns."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from lxml import etree
from lxml.etree import _Element as Element
from openpyxl.utils.cell import column_index_from_string, range_boundaries

from moot_knowledge.readers import tables
from moot_knowledge.readers.content import Builder, Content
from moot_knowledge.readers.elements import attribute, count, tag
from moot_knowledge.readers.file_text import Unreadable
from moot_knowledge.readers.office.package import Package, drawn, flag
from moot_knowledge.readers.office.sheet_cells import Cells
from moot_knowledge.readers.tables.grid import MAX_CELLS, MAX_SPAN, TOO_MANY, Cell, Row

# A sheet formatted down to its last row unpacks to about 25 MB a column, all of it empty.
MAX_EMPTY_BYTES = 4_000_000_000
CHUNK_BYTES = 1 << 17
LAST_COLUMN = 16_384
SHEET_DATA = re.compile(rb"<(\w+:)?sheetData\b")
WANTED = ("{*}row", "{*}col", "{*}mergeCell", "{*}cfRule")
LINKED = {"oleObject": "embedded object", "package": "embedded object"}


def read(data: bytes, encoding: str | None) -> Iterator[Content]:
    package = Package(data, "workbook", MAX_EMPTY_BYTES)
    builder = Builder()
    cells = Cells(package, builder)
    links = package.links(package.name)
    for entry in package.main.iterfind("{*}sheets/{*}sheet"):
        link, place = links.get(attribute(entry, "id")), f"sheet {entry.get('name')}"
        if entry.get("state", "visible") != "visible":
            builder.unread("hidden sheet", entry.get("name", ""))
        elif link:
            sheet = _Sheet(builder, cells, place)
            for element in _elements(package, link.part):
                sheet.take(element)
            tables.sheet(builder, sheet.rows(), place)
            for kind in _unread(package, link.part):
                builder.unread(kind, place)
    yield builder.content(package.fields())


def _elements(package: Package, part: str) -> Iterator[Element]:
    parser = etree.XMLPullParser(tag=WANTED, resolve_entities=False, remove_comments=True)
    for chunk in _with_values(package, part):
        package.spend(len(chunk))
        parser.feed(chunk)
        for _, element in parser.read_events():
            assert isinstance(element, Element)
            yield element
            element.clear()
    parser.close()


def _with_values(package: Package, part: str) -> Iterator[bytes]:
    """The sheet's XML, less each stretch of whole rows that holds nothing."""
    with package.open(part) as stream:
        held, prefix = b"", None
        while chunk := stream.read(CHUNK_BYTES):
            held += chunk
            if prefix is None and (found := SHEET_DATA.search(held)):
                prefix = b"<" + (found[1] or b"")
            opening = (prefix or b"<") + b'row r="'
            cut = held.rfind(opening) if prefix else 0
            rows, held = (held[:cut], held[cut:]) if cut > 0 else (held, b"")
            empty = cut > 0 and rows.startswith(opening)
            if not empty or b"v>" in rows or b"is>" in rows:
                yield rows
        yield held


def _unread(package: Package, part: str) -> Iterator[str]:
    for link in package.links(part).values():
        if link.kind in LINKED:
            yield LINKED[link.kind]
        elif link.kind == "comments":
            yield from ("comment" for _ in package.xml(link.part).iter("{*}comment"))
        elif link.kind == "drawing":
            for shape in package.xml(link.part):
                if kind := drawn(shape):
                    yield kind
                elif any(text.text for text in shape.iter("{*}t")):
                    yield "text box"


class _Sheet:
    def __init__(self, builder: Builder, cells: Cells, place: str) -> None:
        self._builder, self._cells, self._place = builder, cells, place
        self._values: dict[int, dict[int, Cell]] = {}
        self._merges: list[tuple[int, ...]] = []
        self._hidden_rows: set[int] = set()
        self._hidden_columns: set[int] = set()
        self._number = 0

    def take(self, element: Element) -> None:
        match tag(element):
            case "row":
                self._row(element)
            case "col" if _is_hidden(element, "width"):
                last = min(count(element.get("max")), LAST_COLUMN)
                self._hidden_columns.update(range(count(element.get("min")), last + 1))
            case "mergeCell":
                self._merges.append(tuple(n or 0 for n in range_boundaries(element.get("ref", ""))))
            case "cfRule" if element.get("dxfId") in self._cells.striking:
                self._builder.note(
                    f"a rule on {self._place} strikes out some cells. moot cannot tell which, "
                    "and reads them all"
                )

    def _row(self, row: Element) -> None:
        self._number, column = count(row.get("r"), self._number + 1), 0
        if _is_hidden(row, "ht"):
            self._hidden_rows.add(self._number)
        for cell in row:
            letters = cell.get("r", "").rstrip("0123456789")
            column = column_index_from_string(letters) if letters else column + 1
            if len(cell) and (shown := self._cells.shown(cell, self._place)) and shown.text.strip():
                self._values.setdefault(self._number, {})[column] = shown

    def rows(self) -> Iterator[Row]:
        used = {column for row in self._values.values() for column in row}
        for kind, gone in (("row", self._hidden_rows), ("column", self._hidden_columns)):
            for _ in gone.intersection(used if kind == "column" else self._values):
                self._builder.unread(f"hidden {kind}", self._place)
        numbers = sorted(set(self._values) - self._hidden_rows)
        columns = sorted(used - self._hidden_columns)
        if len(numbers) * len(columns) > 4 * MAX_CELLS:
            raise Unreadable(TOO_MANY)
        merged = self._merged(numbers, columns)
        places = self._places(columns)
        for before, number in pairwise([0, *numbers]):
            values, spans = self._values.pop(number), merged.get(number, {})
            shown = {places[n]: cell for n, cell in values.items() if n in places}
            cells = [""] * (max(shown, default=-1) + 1)
            for n, cell in shown.items():
                cells[n] = " ".join(cell.text.split())
            wide = tuple(places[n] for n, (across, _) in spans.items() if across)
            tall = tuple(places[n] for n, (_, down) in spans.items() if down)
            strong = all(cell.strong for cell in shown.values())
            gap = any(
                n not in self._hidden_rows and n not in merged for n in range(before + 1, number)
            )
            yield Row(number, cells, wide, tall, strong, gap)

    def _merged(
        self, numbers: list[int], columns: list[int]
    ) -> dict[int, dict[int, tuple[bool, bool]]]:
        """Copies each merged value to the visible places that it covers, and gives for each
        whether it goes on from the left and from above."""
        spans: dict[int, dict[int, tuple[bool, bool]]] = {}
        covered = 0
        for left, top, right, bottom in self._merges:
            if (cell := self._values.get(top, {}).get(left)) is None:
                continue
            down = numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
            across = columns[bisect_left(columns, left) : bisect_right(columns, right)]
            if (covered := covered + len(down) * len(across)) > MAX_CELLS:
                raise Unreadable(TOO_MANY)
            for number in range(top, min(bottom, top + MAX_SPAN) + 1):
                spans.setdefault(number, {})  # a row that a value reaches into is no gap
            for number in down:
                for column in across:
                    self._values[number][column] = cell
                    spans.setdefault(number, {})[column] = (column > across[0], number > down[0])
        return spans

    def _places(self, columns: list[int]) -> dict[int, int]:
        """Each column's place, with at most two empty ones between it and the last."""
        # A value merged over columns that hold nothing else fills them, unless it is a title.
        ranges = {(left, right) for left, _, right, _ in self._merges}
        merged = {
            n
            for left, right in ranges
            if bisect_right(columns, right) - bisect_left(columns, left) == 1
            for n in range(left, right + 1)
        }
        places = dict.fromkeys(columns[:1], 0)
        for before, column in pairwise(columns):
            empty = set(range(before + 1, column)) - self._hidden_columns - merged
            places[column] = places[before] + 1 + min(len(empty), 2)
        return places


def _is_hidden(line: Element, size: str) -> bool:
    return flag(line, "hidden") or float(line.get(size, 1)) == 0
