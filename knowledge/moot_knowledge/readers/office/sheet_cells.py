"""What a workbook's cell shows, given its value, its font and its number format."""

import re
from functools import cache

from lxml.etree import _Element as Element
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from moot_knowledge.readers import runs
from moot_knowledge.readers.content import HIDDEN, Builder
from moot_knowledge.readers.elements import attribute, count, find, tag
from moot_knowledge.readers.office.number_formats import BUILT_IN, Format
from moot_knowledge.readers.office.package import Package, flag, switch
from moot_knowledge.readers.runs import Look
from moot_knowledge.readers.tables import Cell

ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
Text = list[tuple[str, Look | None]]  # a run without a font of its own has the cell's


class Cells:
    def __init__(self, package: Package, builder: Builder) -> None:
        self._builder = builder
        styles = {tag(each): list(each) for each in package.children(package.name, "styles")}
        codes = BUILT_IN | {
            count(each.get("numFmtId")): each.get("formatCode", "")
            for each in styles.get("numFmts", ())
        }
        fonts = dict(enumerate(map(_look, styles.get("fonts", ()))))
        layout = cache(Format)
        self._plain = (Look(), layout(""))
        self._styles = {
            str(n): (
                fonts.get(count(style.get("fontId"), 0), Look()),
                layout(codes.get(count(style.get("numFmtId"), 0), "")),
            )
            for n, style in enumerate(styles.get("cellXfs", ()))
        }
        # The formats that a rule gives a cell when its condition holds.
        self.striking = {
            str(n)
            for n, each in enumerate(styles.get("dxfs", ()))
            if switch(find(each, "font/strike"))
        }
        shared = package.children(package.name, "sharedStrings")
        self._strings = [_text(each) for each in shared if tag(each) == "si"]
        mac = flag(find(package.main, "workbookPr"), "date1904")
        self._epoch = MAC_EPOCH if mac else WINDOWS_EPOCH

    def shown(self, cell: Element, place: str) -> Cell | None:
        given = {tag(child): child for child in cell}
        value = (given["v"].text or "").strip() if "v" in given else ""
        form = cell.get("t", "n")
        if not value and "is" not in given:
            if "f" in given and form != "str":
                self._builder.unread("uncalculated formula", place)
            return None
        look, layout = self._styles.get(cell.get("s", "0"), self._plain)
        text: Text = [(value, None)]
        if "is" in given or form == "s":
            text = _text(given["is"]) if "is" in given else self._strings[int(value)]
        elif form == "b":
            text = [("TRUE" if value in ("1", "true") else "FALSE", None)]
        elif form == "d":
            text = [(re.sub(r"T00:00(:00(\.0*)?)?Z?$", "", value).replace("T", " "), None)]
        elif form == "n":
            text = [(layout.shown(float(value), self._epoch), None)]
        if layout.hides_text and (form != "n" or not text[0][0]):
            self._builder.unread(HIDDEN, place)
            return None
        looks = [(piece, own or look) for piece, own in text]
        return Cell(runs.joined(self._builder, looks, place), strong=runs.is_bold(looks))


def _text(string: Element) -> Text:
    found: Text = []
    for child in string:
        if tag(child) in ("t", "r"):
            text = (child.text if tag(child) == "t" else child.findtext("{*}t")) or ""
            font = find(child, "rPr")
            text = ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)
            found.append((text, None if font is None else _look(font)))
    return found


def _look(font: Element) -> Look:
    given = {tag(each): each for each in font}
    return Look(
        struck=switch(given.get("strike")),
        raised=attribute(given.get("vertAlign"), "val") == "superscript",
        bold=switch(given.get("b")),
        font=attribute(given.get("name", given.get("rFont")), "val"),
    )
