"""Walks an HTML tree, or the tree that trafilatura makes of one, into blocks."""

import re
from collections.abc import Iterator

from lxml import html
from lxml.etree import _Element as Element

from moot_knowledge.readers import tables
from moot_knowledge.readers.blocks import Shape
from moot_knowledge.readers.content import Builder, raised
from moot_knowledge.readers.file_text import decode

SHAPES: dict[str, Shape] = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "head"), "heading"),
    **dict.fromkeys(("li", "item"), "item"),
    **dict.fromkeys(("blockquote", "quote"), "quote"),
}
INLINE = frozenset(
    re.findall(
        r"\w+",
        """a abbr b bdi bdo big br cite code data del dfn em font hi i img ins kbd lb mark q ref rb
        ruby s samp small span strong sub sup time tt u var wbr""",
    )
)
NOT_PROSE = """
    //script | //style[ancestor::body] | //nav | //aside | //pre | //rt | //del | //template
    | //footer[not(ancestor::blockquote)] | //*[@hidden] | //sup[.//a] | //a[sup and not(text())]
    | //*[@role='navigation' or @role='banner' or @role='contentinfo']
    | //*[contains(@class, 'pagenum') or contains(@class, 'fnanchor')]
    | //*[@*[name()='epub:type'][contains(., 'note') or .='pagebreak' or .='toc']]
"""
MAX_SPAN = 100


def parse(data: bytes, encoding: str | None) -> html.HtmlElement:
    """The page, less its navigation, code and footnote marks."""
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    tree = html.document_fromstring(decode(data, encoding).encode() or b"<p>", parser)
    for element in tree.xpath(NOT_PROSE):
        if element.get("type") != "application/ld+json":  # that holds the publisher and date
            element.drop_tree()
    for element in tree.iter("sup"):
        element.text = raised(element.text or "")
    return tree


class Walker:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._section: str | None = None
        self._tables = 0

    def walk(self, element: Element, shape: Shape = "paragraph") -> None:
        if element.tag == "table" and element.find(".//table") is None:
            self._tables += 1
            for caption in element.findall("caption"):
                self._builder.add("paragraph", _text(caption))
            tables.add(self._builder, _rows(element), f"table {self._tables}")
            self._builder.mark(locator=self._section)
            return
        if shape != "quote":
            shape = SHAPES.get(str(element.tag), shape)
        if shape == "heading":
            self._section = " ".join(_text(element).split())[:100] or self._section
            self._builder.mark(locator=self._section)
            self._builder.add(shape, _text(element))
            return
        text = element.text or ""
        for child in element:
            if _inline(child):
                text += _text(child)
            elif child.tag != "script":
                self._builder.add(shape, text)
                self.walk(child, shape)
                text = ""
            text += child.tail or ""
        self._builder.add(shape, text)


def _inline(element: Element) -> bool:
    return all(each.tag in INLINE for each in element.iter())


def _text(element: Element) -> str:
    text = (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
    return text if element.tag in INLINE and element.tag not in ("br", "lb") else f" {text} "


def _rows(table: Element) -> Iterator[list[str]]:
    above: dict[int, tuple[int, str]] = {}  # by column: the rows that a cell still spans
    for row in table.iter("tr", "row"):
        cells: list[str] = []
        own = list(row.iterchildren("td", "th", "cell"))
        title = len(own) == 1 and not above
        while own or len(cells) in above:
            if len(cells) in above:
                (rows, text), columns = above.pop(len(cells)), 1
            else:
                cell = own.pop(0)
                rows, text, columns = _span(cell, "rowspan"), _text(cell), _span(cell, "colspan")
            for _ in range(1 if title else columns):
                if rows > 1:
                    above[len(cells)] = (rows - 1, text)
                cells.append(text)
        yield cells


def _span(cell: Element, name: str) -> int:
    given = cell.get(name, "").strip()
    return min(max(int(given), 1), MAX_SPAN) if given.isdecimal() else 1
