"""DOCX: paragraphs and tables in their order, with tracked changes accepted."""

from collections.abc import Iterator
from dataclasses import dataclass

from lxml.etree import _Element as Element

from moot_knowledge.readers import equations, symbols
from moot_knowledge.readers.content import CUT, HIDDEN, SPACED, STRUCK, Builder, Content
from moot_knowledge.readers.elements import attribute, count, find, tag
from moot_knowledge.readers.flow import Box, Flow, Grid, Part, Style, Writer
from moot_knowledge.readers.office.package import Package, drawn, flag, switch
from moot_knowledge.readers.runs import Look
from moot_knowledge.readers.tables.grid import MAX_SPAN

SIGNS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
UNREAD = {
    "altChunk": "embedded document",
    "subDoc": "linked document",
    "commentReference": "comment",
}
BODY_TEXT = 9  # the outline level of what is no heading
MAX_BASES = 20


def read(data: bytes, encoding: str | None) -> Iterator[Content]:
    package = Package(data, "document")
    builder = Builder()
    Writer(builder).write(_Reader(package, builder).parts(package.main))
    for kind in ("header", "footer"):
        for part in package.linked(package.name, kind):
            if any(map(str.isalpha, "".join(t.text or "" for t in package.xml(part).iter("{*}t")))):
                builder.unread(f"page {kind}")
    yield builder.content(package.fields())


class _Styles:
    def __init__(self, package: Package) -> None:
        listed = package.children(package.name, "styles")
        self._styles = {attribute(s, "styleId"): s for s in listed if tag(s) == "style"}
        self._known: dict[tuple[str, Look], tuple[Style, Look]] = {}

    def paragraph(self, settings: Element | None) -> tuple[Style, Look]:
        style, look = self._named(_value(settings, "pStyle"), Look())
        return _style(settings, style), look

    def run(self, settings: Element | None, look: Look) -> Look:
        if settings is None:
            return look
        return _look(settings, self._named(_value(settings, "rStyle"), look)[1])

    def _named(self, key: str, look: Look, bases: int = MAX_BASES) -> tuple[Style, Look]:
        if not key or key not in self._styles or not bases:
            return Style(), look
        if (key, look) not in self._known:
            own = self._styles[key]
            style, base = self._named(_value(own, "basedOn"), look, bases - 1)
            style = _style(find(own, "pPr"), style.named(_value(own, "name")))
            self._known[key, look] = style, _look(find(own, "rPr"), base)
        return self._known[key, look]


def _style(settings: Element | None, style: Style) -> Style:
    level = count(_value(settings, "outlineLvl"), -1)
    if style.shape and 0 <= level < BODY_TEXT:
        return Style("heading", level + 1, outlined=style.outlined or style.shape != "heading")
    if level == BODY_TEXT and style.shape == "heading":
        return style._replace(outlined=True)
    listed = style.shape == "paragraph" and _value(settings, "numPr/numId") not in ("", "0")
    return Style("item") if listed else style


def _look(settings: Element | None, look: Look) -> Look:
    given = {tag(each): each for each in (() if settings is None else settings)}
    strokes = [switch(given[name]) for name in ("strike", "dstrike") if name in given]
    fonts = given.get("rFonts")
    font = (attribute(fonts, name) for name in ("asciiTheme", "ascii", "hAnsi"))
    place = attribute(given.get("vertAlign"), "val")
    return Look(
        struck=any(strokes) if strokes else look.struck,
        hidden=switch(given.get("vanish"), look.hidden),
        raised=place == "superscript" if place else look.raised,
        bold=switch(given.get("b"), look.bold),
        font=next(filter(None, font), look.font),
    )


@dataclass
class _Field:
    code: str = ""
    shown: bool = False  # its code is over, and what follows is its result


class _Reader:
    def __init__(self, package: Package, builder: Builder) -> None:
        self._builder, self._styles = builder, _Styles(package)
        self._notes = {
            (kind, attribute(note, "id")): note
            for kind in ("footnote", "endnote")
            for note in package.children(package.name, f"{kind}s")
        }
        self._fields: list[_Field] = []

    def parts(self, element: Element) -> list[Part]:
        flow = Flow(self._builder)
        outer, self._fields = self._fields, []
        self._walk(element, flow, Look())
        flow.end()
        self._fields = outer
        return flow.parts

    def _walk(self, parent: Element, flow: Flow, look: Look) -> None:
        for element in parent:
            match name := tag(element):
                case "p":
                    self._paragraph(element, flow)
                case "r":
                    self._walk(element, flow, self._styles.run(find(element, "rPr"), look))
                case "t":
                    self._text(element.text or "", flow, look)
                case "sym":
                    sign = chr(int(attribute(element, "char") or "FFFD", 16))
                    self._text(sign, flow, look._replace(font=attribute(element, "font")))
                case "tbl":
                    flow.end()
                    flow.table(Grid(list(self._rows(element))))
                case "del" | "moveFrom":
                    flow.unread(STRUCK, look)
                    flow.add(CUT, look)
                case "oMath":
                    flow.add(equations.office(element) + SPACED, look._replace(font=""))
                case "drawing" | "pict" | "object" if not look.gone:
                    self._drawing(element, flow, look)
                case "footnoteReference" | "endnoteReference" if not look.gone:
                    key = (name.removesuffix("Reference"), attribute(element, "id"))
                    if (note := self._notes.pop(key, None)) is not None:
                        flow.footnote(key, self.parts(note), key[0])
                    if flag(element, "customMarkFollows"):
                        return
                case "fldChar" | "instrText" | "fldSimple":
                    self._field(element, flow, look)
                case "AlternateContent":  # the same thing twice, for newer and older programs
                    if len(element):
                        self._walk(element[0], flow, look)
                case "sdt" if switch(find(element, "sdtPr/showingPlcHdr")):
                    pass  # "Click here to enter text"
                case _ if name in SIGNS:
                    self._text(SIGNS[name], flow, look._replace(font=""))
                case _ if name in UNREAD:
                    flow.unread(UNREAD[name], look)
                case _ if not name.endswith("Pr") and name not in ("rt", "txbxContent"):
                    self._walk(element, flow, look)

    def _paragraph(self, element: Element, flow: Flow) -> None:
        settings = find(element, "pPr")
        style, look = self._styles.paragraph(settings)
        self._walk(element, flow, look)
        # Where the break between two paragraphs was deleted, they are one.
        if find(settings, "rPr/del") is None:
            flow.end(style)
            self._fields = [field for field in self._fields if field.shown]

    def _text(self, text: str, flow: Flow, look: Look) -> None:
        if all(field.shown for field in self._fields):
            flow.add(text, look)

    def _field(self, element: Element, flow: Flow, look: Look) -> None:
        """A field shows its result, except SYMBOL, which has none."""
        step = attribute(element, "fldCharType")
        if tag(element) == "fldSimple":
            if sign := symbols.of_field(attribute(element, "instr")):
                flow.add(sign, look._replace(font=""))
            else:
                self._walk(element, flow, look)
        elif step == "begin":
            self._fields.append(_Field())
        elif self._fields and step == "end":
            flow.add(symbols.of_field(self._fields.pop().code), look._replace(font=""))
        elif self._fields:
            field = self._fields[-1]
            field.code += element.text or ""
            field.shown = step == "separate" and not symbols.of_field(field.code)

    def _drawing(self, element: Element, flow: Flow, look: Look) -> None:
        boxes = list(_within(element, "txbxContent"))
        if flag(next(element.iter("{*}docPr"), None), "hidden"):
            flow.unread(HIDDEN, look)
            return
        for box in boxes:
            flow.box(self.parts(box))
            box.clear()  # so that its pictures are counted once
        if kind := drawn(element):
            flow.unread(kind, look, inline=find(element, "anchor") is None)

    def _rows(self, table: Element) -> Iterator[list[Box]]:
        for row in _within(table, "tr"):
            settings = find(row, "trPr")
            deleted = find(settings, "del") is not None
            if deleted or switch(find(settings, "hidden")):
                self._builder.unread(STRUCK if deleted else "hidden row")
                continue
            header = switch(find(settings, "tblHeader"))
            before = [Box()] * min(count(_value(settings, "gridBefore"), 0), MAX_SPAN)
            yield before + [self._cell(cell, header) for cell in _within(row, "tc")]

    def _cell(self, cell: Element, header: bool) -> Box:
        settings = find(cell, "tcPr")
        under, beside = (
            find(settings, name) is not None and _value(settings, name) != "restart"
            for name in ("vMerge", "hMerge")
        )
        parts = self.parts(cell) if find(settings, "cellDel") is None else []
        return Box(parts, 1, count(_value(settings, "gridSpan")), header, under, beside)


def _within(parent: Element, name: str) -> Iterator[Element]:
    """The outermost elements of that name, whatever content controls wrap them."""
    for child in parent:
        if tag(child) == name:
            yield child
        elif tag(child) != "Fallback":
            yield from _within(child, name)


def _value(element: Element | None, path: str) -> str:
    return attribute(find(element, path), "val")
