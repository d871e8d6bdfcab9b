"""ODT: paragraphs and tables in their order, with tracked changes accepted."""

import posixpath
from collections.abc import Iterator
from zipfile import ZipFile

from lxml.etree import _Element as Element

from moot_knowledge.readers import archives, elements, equations, properties
from moot_knowledge.readers.content import HIDDEN, STRUCK, Builder, Content
from moot_knowledge.readers.elements import attribute, count, find, tag
from moot_knowledge.readers.file_text import Unreadable
from moot_knowledge.readers.flow import Box, Flow, Grid, Part, Style, Writer
from moot_knowledge.readers.runs import Look

NOT_TEXT = ("tracked-changes", "ruby-text", "title", "desc", "number", "binary-data", "forms")
INDEXES = ("table-of-content", "illustration-index", "table-index", "alphabetical-index")
MAX_BASES = 20
MAX_REPEATS = 64  # more are a sheet's empty remainder


def read(data: bytes, encoding: str | None) -> Iterator[Content]:
    builder = Builder()
    with ZipFile(archives.checked(data)) as archive:
        reader = _Reader(archive, builder)
        Writer(builder).write(reader.parts(reader.body))
        title = reader.xml("meta.xml").findtext(".//{*}title")
    yield builder.content(properties.fields(title))


class _Styles:
    def __init__(self, *roots: Element) -> None:
        self._styles = {
            (attribute(style, "family"), attribute(style, "name")): style
            for root in roots
            for style in root.iter("{*}style")
        }
        self._fonts = {
            attribute(font, "name"): attribute(font, "font-family")
            for root in roots
            for font in root.iter("{*}font-face")
        }

    def of(self, family: str, name: str, style: Style, look: Look) -> tuple[Style, Look]:
        chain: list[Element] = []
        while (own := self._styles.get((family, name))) is not None and len(chain) < MAX_BASES:
            chain.append(own)
            name = attribute(own, "parent-style-name")
        for own in reversed(chain):
            named = style.named(attribute(own, "name").replace("_20_", " "))
            style = named._replace(caption=named.caption or style.caption)
            look = self._look(find(own, "text-properties"), look)
        return style, look

    def _look(self, settings: Element | None, look: Look) -> Look:
        stroke, shown, place, weight, face, family = (
            attribute(settings, name)
            for name in (
                *("text-line-through-style", "display", "text-position"),
                *("font-weight", "font-name", "font-family"),
            )
        )
        return Look(
            struck=stroke != "none" if stroke else look.struck,
            hidden=shown == "none" if shown else look.hidden,
            raised=not place.startswith(("sub", "-", "0")) if place else look.raised,
            bold=weight == "bold" if weight else look.bold,
            font=(self._fonts.get(face) or face or family or look.font).strip("'\""),
        )


class _Reader:
    def __init__(self, archive: ZipFile, builder: Builder) -> None:
        self._archive, self._builder = archive, builder
        if self.xml("META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
            raise Unreadable(archives.ENCRYPTED)
        content, styles = elements.parse(archive.read("content.xml")), self.xml("styles.xml")
        [self.body] = content.findall("{*}body/{*}text")
        self._styles = _Styles(styles, content)
        regions = self.body.iterfind(".//{*}changed-region[{*}deletion]")
        self._deletions = {attribute(region, "id") for region in regions}
        self._deleting: set[str] = set()
        self._objects: dict[str, Element] = {}
        for _ in self._deletions:
            builder.unread(STRUCK)
        for margin in styles.iter("{*}header", "{*}footer"):
            if any(map(str.isalpha, "".join(margin.itertext()))):
                builder.unread(f"page {tag(margin)}")

    def xml(self, name: str) -> Element:
        """Empty where the file lacks that part."""
        there = name in self._archive.NameToInfo
        return elements.parse(self._archive.read(name) if there else b"<none/>")

    def parts(self, element: Element) -> list[Part]:
        flow = Flow(self._builder)
        self._walk(element, flow, Style(), Look())
        flow.end()
        return flow.parts

    def _walk(self, parent: Element, flow: Flow, style: Style, look: Look) -> None:
        flow.add(None if self._deleting else parent.text, look)
        for element in parent:
            self._element(element, flow, style, look)
            flow.add(None if self._deleting else element.tail, look)

    def _element(self, element: Element, flow: Flow, style: Style, look: Look) -> None:
        name, own = tag(element), attribute(element, "style-name")
        match name:
            case _ if _is_hidden(element):
                flow.unread(HIDDEN, look)
            case "p" | "h":
                style, look = self._styles.of("paragraph", own, style, look)
                if name == "h":
                    style = Style("heading", count(attribute(element, "outline-level")))
                self._walk(element, flow, style, look)
                flow.end(style)
            case "span" | "a":
                self._walk(element, flow, style, self._styles.of("text", own, style, look)[1])
            case "s" | "tab" | "line-break":
                flow.add(" ", look)
            case "list":
                self._walk(element, flow, Style("item"), look)
            case "table":
                flow.table(Grid(list(self._rows(element))))
            case "note":
                if not look.gone and (note := find(element, "note-body")) is not None:
                    kind = attribute(element, "note-class") or "footnote"
                    flow.footnote(note, self.parts(note), kind)
            case "annotation":
                flow.unread("comment", look)
            case "change-start" if attribute(element, "change-id") in self._deletions:
                self._deleting.add(attribute(element, "change-id"))
            case "change-end":
                self._deleting.discard(attribute(element, "change-id"))
            case "frame":
                if not look.gone:
                    self._frame(element, flow, look)
            case _ if ":drawing:" in str(element.tag):  # a shape, which may hold text
                flow.box(() if look.gone else self.parts(element))
            case _ if name not in NOT_TEXT + INDEXES or (
                name == "title" and ":text:" in str(element.tag)
            ):
                self._walk(element, flow, style, look)

    def _frame(self, frame: Element, flow: Flow, look: Look) -> None:
        inline = attribute(frame, "anchor-type") == "as-char"
        if (box := find(frame, "text-box")) is not None:
            flow.box(self.parts(box))
        elif (link := find(frame, "object")) is not None:
            name = posixpath.normpath(f"{attribute(link, 'href')}/content.xml")
            if name not in self._objects:
                self._objects[name] = self.xml(name)
            held = link[0] if len(link) else self._objects[name]
            if tag(held) == "math":
                flow.add(equations.mathml(held), look._replace(font=""))
            else:
                chart = held.find(".//{*}chart") is not None
                flow.unread("chart" if chart else "embedded object", look, inline)
        else:
            picture = len(frame) and tag(frame[0]) == "image"
            flow.unread("picture" if picture else "embedded object", look, inline)

    def _rows(self, parent: Element) -> Iterator[list[Box]]:
        for row in parent:
            if tag(row) != "table-row":
                yield from self._rows(row)
            elif attribute(row, "visibility") in ("collapse", "filter"):
                self._builder.unread("hidden row")
                yield []
            else:
                yield list(self._cells(row, tag(parent) == "table-header-rows"))

    def _cells(self, row: Element, header: bool) -> Iterator[Box]:
        for cell in row.iterfind("{*}table-cell"):
            down, across, times = (
                count(attribute(cell, f"number-{name}"))
                for name in ("rows-spanned", "columns-spanned", "columns-repeated")
            )
            yield from [Box(self.parts(cell), down, across, header)] * min(times, MAX_REPEATS)


def _is_hidden(element: Element) -> bool:
    """A section, a field or a paragraph that the file marks as not shown."""
    if attribute(element, "is-hidden") == "true" or attribute(element, "display") == "none":
        return True
    return tag(element) == "p" and any(map(_is_hidden, element.iterfind(".//{*}hidden-paragraph")))
