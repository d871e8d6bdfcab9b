"""PPTX: each slide that is shown, with its tables and its speaker's notes."""

from collections.abc import Iterator

from lxml.etree import _Element as Element

from moot_knowledge.readers import equations, symbols
from moot_knowledge.readers.content import HIDDEN, Builder, Content
from moot_knowledge.readers.elements import attribute, count, find, tag
from moot_knowledge.readers.flow import Box, Flow, Grid, Paragraph, Part, Style, Writer
from moot_knowledge.readers.office.package import Package, drawn, flag
from moot_knowledge.readers.runs import Look

TITLES = ("title", "ctrTitle")
STATEMENT_WORDS = 6
FURNITURE = ("sldNum", "dt", "ftr", "hdr", "sldImg")


def read(data: bytes, encoding: str | None) -> Iterator[Content]:
    package = Package(data, "presentation")
    builder = Builder()
    links = package.links(package.name)
    for number, entry in enumerate(package.main.iterfind("{*}sldIdLst/{*}sldId"), 1):
        part, place = links[attribute(entry, "id")].part, f"slide {number}"
        slide = package.xml(part)
        if slide.get("show") in ("0", "false"):
            builder.unread("hidden slide", place)
            continue
        Writer(builder, place).write(_Slide(builder, place).parts(slide))
        for notes in package.linked(part, "notesSlide"):
            Writer(builder, f"{place}, notes").write(
                _Slide(builder, place).parts(package.xml(notes))
            )
        for _ in package.children(part, "comments"):
            builder.unread("comment", place)
    yield builder.content(package.fields())


class _Slide:
    def __init__(self, builder: Builder, place: str) -> None:
        self._builder, self._place = builder, place

    def parts(self, slide: Element) -> list[Part]:
        flow = Flow(self._builder, self._place)
        shapes = list(self._shapes(find(slide, "cSld/spTree")))
        for shape in sorted(shapes, key=lambda shape: _role(shape) not in TITLES):
            if (table := find(shape, "graphic/graphicData/tbl")) is not None:
                flow.table(Grid([list(self._cells(row)) for row in table.iterfind("{*}tr")]))
            elif kind := drawn(shape):
                flow.unread(kind, Look())
            if _role(shape) not in FURNITURE:
                # A slide's points seldom end in a full stop.
                self._text(shape, flow, Style("heading" if _role(shape) in TITLES else "passage"))
        first = flow.parts[0] if flow.parts else None
        # A slide's title is often its finding, and a heading cannot be cited.
        if isinstance(first, Paragraph) and first.style.shape == "heading" and _states(first.text):
            flow.parts.insert(1, first._replace(style=Style("passage")))
        return flow.parts

    def _shapes(self, group: Element | None) -> Iterator[Element]:
        for shape in () if group is None else group:
            if tag(shape) == "AlternateContent":
                yield from self._shapes(find(shape, "Choice"))
            elif flag(shape.find("*/{*}cNvPr"), "hidden"):
                self._builder.unread(HIDDEN, self._place)
            elif tag(shape) == "grpSp":
                yield from self._shapes(shape)
            else:
                yield shape

    def _cells(self, row: Element) -> Iterator[Box]:
        for cell in row.iterfind("{*}tc"):
            if not flag(cell, "hMerge") and not flag(cell, "vMerge"):
                flow = Flow(self._builder, self._place)
                self._text(cell, flow, Style("passage"))
                yield Box(flow.parts, count(cell.get("rowSpan")), count(cell.get("gridSpan")))

    def _text(self, shape: Element, flow: Flow, style: Style) -> None:
        for paragraph in shape.iterfind("{*}txBody/{*}p"):
            level = count(attribute(find(paragraph, "pPr"), "lvl"), 0) + 1
            usual = _look(find(shape, f"txBody/lstStyle/lvl{level}pPr/defRPr"), Look())
            usual = _look(find(paragraph, "pPr/defRPr"), usual)
            for run in paragraph:
                if tag(run) == "br":
                    flow.add(" ", Look())
                elif tag(run) == "m":
                    flow.add(equations.office(run), usual)
                elif text := run.findtext("{*}t"):
                    # A run has a font of its own for the signs in it.
                    font = attribute(find(run, "rPr/sym"), "typeface")
                    flow.add(symbols.signs(text, font), _look(find(run, "rPr"), usual))
            flow.end(style)


def _states(title: str) -> bool:
    return len(title.split()) >= STATEMENT_WORDS or title.rstrip().endswith((".", "。"))


def _role(shape: Element) -> str:
    return attribute(shape.find("*/{*}nvPr/{*}ph"), "type")


def _look(settings: Element | None, look: Look) -> Look:
    if settings is None:
        return look
    strike = settings.get("strike")
    return Look(
        struck=strike != "noStrike" if strike else look.struck,
        raised=count(settings.get("baseline", "").rstrip("%"), 0) > 0,
        bold=flag(settings, "b"),
        font=attribute(find(settings, "latin"), "typeface") or look.font,
    )
