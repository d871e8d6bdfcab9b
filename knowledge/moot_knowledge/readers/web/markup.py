"""Walks an HTML tree into paragraphs and tables."""

import re
from collections.abc import Iterator, Mapping

from lxml.html import HtmlElement

from moot_knowledge.readers import equations
from moot_knowledge.readers.content import CUT, HIDDEN, Builder
from moot_knowledge.readers.elements import count, tag
from moot_knowledge.readers.flow import Box, Flow, Grid, Part, Style, text_of
from moot_knowledge.readers.runs import Look
from moot_knowledge.readers.web import footnotes
from moot_knowledge.readers.web.page import BLOCKS
from moot_knowledge.readers.web.styles import FONT, LOOK

STYLES = {
    **{f"h{level}": Style("heading", level) for level in range(1, 7)},
    **{"li": Style("item"), "blockquote": Style("quote"), "figcaption": Style(caption=True)},
}
NOT_TEXT = frozenset(
    ("head", "script", "style", "template", "noscript", "nav", "rt", "rp", "button", "select")
)
UNREAD = {
    **dict.fromkeys(("iframe", "object", "embed", "canvas"), "embedded object"),
    **{"svg": "drawing", "video": "recording", "audio": "recording", "textarea": "form field"},
}
PAGE_BREAK = re.compile(r"page[-_]?(break|num|no\b|marker)", re.IGNORECASE)
PAGE_NUMBER = re.compile(
    r"\W*+(?:(?:page|pg|p|seite|s)\W*)?(?:\d+\w?(?: (?:\w{1,4}|/) \d+)?|[ivxlcdm]+)\W*+|\W*+",
    re.IGNORECASE,
)
PAGE_NAME = re.compile(r"(?:page|pg)[-_]?(\d+|[ivxlcdm]+)", re.IGNORECASE)
LONGEST_SIGN = 3


class Walker:
    def __init__(self, builder: Builder, notes: Mapping[HtmlElement, HtmlElement]) -> None:
        self._builder, self._notes = builder, notes
        self._read: set[HtmlElement] = set()

    def parts(self, element: HtmlElement, look: Look = Look()) -> list[Part]:  # noqa: B008
        flow = Flow(self._builder)
        self._inside(element, flow, look, Style(), element)
        flow.end(origin=element)
        return flow.parts

    def _inside(
        self, element: HtmlElement, flow: Flow, look: Look, style: Style, block: HtmlElement
    ) -> None:
        """`block` is the element whose paragraph is being read."""
        self._text(element.text, flow, look, style, block)
        for child in element:
            if not self._passed_over(child, flow, look):
                self._element(child, flow, _look(child, look), style, block)
            self._text(child.tail, flow, look, style, block)

    def _text(
        self, text: str | None, flow: Flow, look: Look, style: Style, block: HtmlElement
    ) -> None:
        *ended, last = re.split(r"\n\s*\n", text or "") if block.tag == "pre" else [text or ""]
        for paragraph in ended:
            flow.add(paragraph, look)
            flow.end(style, block)
        flow.add(last if block.tag == "pre" else last.replace("\n", " "), look)

    def _passed_over(self, element: HtmlElement, flow: Flow, look: Look) -> bool:
        roles = footnotes.roles(element)
        if element.tag in NOT_TEXT or _is_furniture(element):
            return True
        if _is_page_number(element, roles):
            text = element.text_content()
            flow.add(" " if element.tag in BLOCKS or text != text.strip() else CUT, look)
        elif element in self._notes or footnotes.is_mark(element):
            for note in map(self._notes.get, element.iter("a")):
                if note is not None and note not in self._read and not look.gone:
                    self._read.add(note)
                    flow.footnote(note, self.parts(note))
        elif element.tag in UNREAD:
            flow.unread(UNREAD[str(element.tag)], look)
        elif element.tag == "pre" and (element.find(".//code") is not None or "highlight" in roles):
            flow.unread("code block", look)
        elif element.tag == "footer" and not element.xpath("ancestor::blockquote"):
            flow.unread("page footer", look)
        else:
            return False
        return True

    def _element(
        self, element: HtmlElement, flow: Flow, look: Look, style: Style, block: HtmlElement
    ) -> None:
        name = tag(element)
        if look.hidden:
            flow.add(element.text_content().strip(), look)
        elif name == "math":
            flow.add(equations.mathml(element), look)
        elif name == "img":
            _picture(element, flow, look)
        elif name == "br":
            flow.add("\n", look)
            after = element.getnext()
            if after is not None and after.tag == "br" and not (element.tail or "").strip():
                flow.end(style, block)
        elif name == "table":
            flow.end(style, block)
            flow.table(self._grid(element, look))
        elif name == "span" and "float" in element.get("style", "") and element.findall("p"):
            flow.box(self.parts(element, look))
        elif element.tag in BLOCKS:
            flow.end(style, block)
            own = style if style.shape == "quote" else STYLES.get(name, style)
            self._inside(element, flow, look, own, element)
            flow.end(own, element)
        else:
            self._inside(element, flow, look, style, block)

    def _grid(self, table: HtmlElement, look: Look) -> Grid:
        rows = list(self._rows(table, look))
        if table.get("role") in ("presentation", "none"):
            rows = [[box] for row in rows for box in row]
        captions = ((each, _look(each, look)) for each in table.findall("caption"))
        caption = text_of(part for each, own in captions for part in self.parts(each, own))
        # Headers only down the side: each row is a name and its value.
        pairs = ([box.strong for box in row] == [True, False] for row in rows if len(row) > 1)
        return Grid(rows, caption, 0 if all(pairs) else None, table)

    def _rows(self, table: HtmlElement, look: Look) -> Iterator[list[Box]]:
        # A browser shows the foot last, wherever it is written.
        for group in sorted(table.findall("*[tr]"), key=lambda group: group.tag == "tfoot"):
            rows = [(row, _look(row, _look(group, look))) for row in group.findall("tr")]
            shown = [(row, own) for row, own in rows if not own.hidden]
            for _ in range(len(rows) - len(shown)):
                self._builder.unread("hidden row")
            for n, (row, own) in enumerate(shown):
                yield list(self._cells(row, own, len(shown) - n, group.tag == "thead"))

    def _cells(self, row: HtmlElement, look: Look, left: int, header: bool) -> Iterator[Box]:
        for cell in row.iterchildren("td", "th"):
            if "removed" in cell.get(LOOK, "") or cell.get("hidden") is not None:
                self._builder.unread(HIDDEN)
                continue
            down = min(count(cell.get("rowspan")) or left, left)
            parts = self.parts(cell, _look(cell, look))
            yield Box(parts, down, count(cell.get("colspan")) or 1, header or cell.tag == "th")


def _is_page_number(element: HtmlElement, roles: str) -> bool:
    if PAGE_BREAK.search(roles):
        return bool(PAGE_NUMBER.fullmatch(element.text_content()))
    named = PAGE_NAME.fullmatch(element.get("id", ""))
    return bool(named and element.text_content().strip("[]{} ") == named[1])


def _is_furniture(element: HtmlElement) -> bool:
    role = element.get("role", "")
    # KaTeX draws each formula a second time, beside its MathML.
    drawn = "katex-html" in element.get("class", "")
    listed = element.get("epub:type") == "toc"
    return drawn or listed or role in ("navigation", "banner", "contentinfo", "doc-toc")


def _look(element: HtmlElement, look: Look) -> Look:
    found = element.get(LOOK, "")
    hidden = "hidden" in found or "removed" in found or ("tiny" in found and not len(element))
    hidden = hidden or element.get("hidden") not in (None, "until-found")
    # A formula is often hidden in favour of a picture of it.
    if hidden and len(element) == 1 and element[0].tag == "math":
        hidden = False
    return Look(
        struck=look.struck or "struck" in found or element.tag in ("s", "del", "strike"),
        hidden=look.hidden or hidden,
        raised=look.raised or "raised" in found or element.tag == "sup",
        bold=look.bold or element.tag in ("b", "strong"),
        font=element.get(FONT) or element.get("face", "").split(",")[0].strip() or look.font,
    )


def _picture(image: HtmlElement, flow: Flow, look: Look) -> None:
    """A sign such as ≥ is often a picture, with itself as its description."""
    described = image.get("alt")
    if described and len(described) <= LONGEST_SIGN and not described.isalpha():
        flow.add(described, look)
    elif image.get("aria-hidden") != "true":
        flow.unread("picture", look, inline=described != "")
