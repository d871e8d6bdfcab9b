"""RTF has no tables as such: a paragraph says how deep in one it is, and a row where cells end."""

from bisect import bisect_left
from dataclasses import dataclass, field

from moot_knowledge.readers.content import Builder
from moot_knowledge.readers.flow import Box, Flow, Grid, Part

SAME_EDGE = 60  # twips, or about a millimetre


@dataclass
class Layout:
    """A row's definition."""

    left: int = 0
    header: bool = False
    cells: list[tuple[int, Box]] = field(default_factory=list)  # each with its right edge
    under: bool = False
    beside: bool = False

    def take(self, word: str, number: int) -> None:
        match word:
            case "trleft":
                self.left = number
            case "trhdr":
                self.header = True
            case "clvmrg":
                self.under = True
            case "clmrg":
                self.beside = True
            case "cellx":
                self.cells.append((number, Box(under=self.under, beside=self.beside)))
                self.under = self.beside = False


@dataclass
class _Level:
    flow: Flow  # of the body, or of the cell that is open
    cells: list[list[Part]] = field(default_factory=list)
    rows: list[tuple[Layout, list[list[Part]]]] = field(default_factory=list)


class Story:
    """The body, a footnote or a text box."""

    def __init__(self, builder: Builder) -> None:
        self.line = Flow(builder)  # the paragraph that is being read
        self.layout = Layout()
        self.in_row = False
        self._builder = builder
        self._levels = [_Level(Flow(builder))]

    def place(self, depth: int) -> None:
        """Puts what `line` holds that many tables deep."""
        self._at(depth).flow.parts += self.line.parts
        self.line.parts = []

    def end_cell(self, depth: int) -> None:
        level = self._at(depth)
        level.cells.append(level.flow.parts)
        level.flow.parts = []

    def end_row(self, depth: int) -> None:
        level = self._at(depth)
        level.rows.append((self.layout, level.cells))
        level.cells = []

    def parts(self) -> list[Part]:
        self.line.end()
        self.place(0)
        return self._levels[0].flow.parts

    def _at(self, depth: int) -> _Level:
        while len(self._levels) <= depth:
            self._levels.append(_Level(Flow(self._builder)))
        while len(self._levels) > depth + 1:
            done = self._levels.pop()
            rows = [*done.rows, (self.layout, done.cells)] if done.cells else done.rows
            self._levels[-1].flow.table(Grid(_boxes(rows)))
            self._levels[-1].flow.parts += done.flow.parts
        return self._levels[-1]


def _boxes(rows: list[tuple[Layout, list[list[Part]]]]) -> list[list[Box]]:
    """A cell spans the columns whose edges, in any row, lie within it."""
    edges: list[int] = []
    for edge in sorted({edge for layout, _ in rows for edge, _ in layout.cells}):
        if not edges or edge - edges[-1] > SAME_EDGE:
            edges.append(edge)
    # Rows that all have as many cells are regular, however their widths were dragged.
    regular = len({len(cells) for _, cells in rows}) == 1
    found = []
    for layout, cells in rows:
        column = 0 if regular else bisect_left(edges, layout.left + SAME_EDGE)
        boxes = [Box()] * column
        for n, parts in enumerate(cells):
            edge, box = layout.cells[n] if n < len(layout.cells) else (0, Box())
            span = 1 if regular else max(bisect_left(edges, edge + 1) - column, 1)
            boxes.append(box._replace(parts=parts, columns=span, strong=layout.header))
            column += span
        found.append(boxes)
    return found
