"""RTF: paragraphs and tables in their order, with tracked changes accepted."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lxml import etree

from moot_knowledge.readers import equations, properties, symbols
from moot_knowledge.readers.content import Builder, Content
from moot_knowledge.readers.file_text import clean
from moot_knowledge.readers.flow import Part, Style, Writer, text_of
from moot_knowledge.readers.office.rtf_groups import Group, Word, parse
from moot_knowledge.readers.office.rtf_tables import Layout, Story
from moot_knowledge.readers.runs import Look

SIGNS = {
    **dict.fromkeys(("tab", "line", "emspace", "enspace", "qmspace", "~"), " "),
    **{"_": "-", "emdash": "—", "endash": "–", "bullet": "•"},
    **{"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"},
}
CODE_PAGES = {
    **{2: "latin-1", 77: "mac_roman", 128: "cp932", 129: "cp949", 130: "johab", 134: "gbk"},
    **{136: "big5", 161: "cp1253", 162: "cp1254", 163: "cp1258", 177: "cp1255", 178: "cp1256"},
    **{186: "cp1257", 204: "cp1251", 222: "cp874", 238: "cp1250", 254: "cp437", 255: "cp850"},
}
SWITCHES = {"strike": "struck", "striked": "struck", "v": "hidden", "super": "raised", "b": "bold"}
UNREAD = {
    **dict.fromkeys(("pict", "shppict", "NeXTGraphic"), "picture"),
    **{"object": "embedded object", "annotation": "comment"},
}
NOT_TEXT = (
    *("fonttbl", "colortbl", "stylesheet", "info", "listtext", "pntext", "xe", "tc"),
    *("nonshppict", "nonesttables", "shprslt", "mmathPict"),
)
MAX_TABLE_DEPTH = 20


def read(data: bytes, encoding: str | None) -> Iterator[Content]:
    document = parse(data)
    builder = Builder()
    reader = _Reader(document, builder)
    Writer(builder).write(reader.parts(document))
    titles = (title for info in document.within("info") for title in info.within("title"))
    yield builder.content(properties.fields(next(map(reader.text, titles), None)))


@dataclass
class _State:
    """What a group inherits, and loses again at its closing brace."""

    look: Look = Look()  # noqa: RUF009
    style: Style = Style()  # noqa: RUF009
    font: int | None = None
    deleted: bool = False
    depth: int = 0  # in tables
    fallback: int = 1  # how many characters follow a Unicode one, for older programs


class _Reader:
    def __init__(self, document: Group, builder: Builder) -> None:
        self._builder = builder
        settings = {w.name: w.number for w in document.items[:50] if isinstance(w, Word)}
        usual = "mac_roman" if "mac" in settings else "cp1252"
        page = settings.get("ansicpg")
        self._code_page = "mac_roman" if page == 10000 else f"cp{page}" if page else usual
        self._usual_font = settings.get("deff")
        self._fonts: dict[int | None, tuple[str, str]] = {}
        for table in document.within("fonttbl"):
            self._read_fonts(table)
        self._styles = {
            word.number: entry.raw().decode("latin-1").strip("; ")
            for sheet in document.within("stylesheet")
            for entry in sheet.groups()
            for word in entry.items[:1]
            if isinstance(word, Word) and word.name == "s"
        }
        self._skip = 0
        self._half = ""  # the first of a surrogate pair

    def _read_fonts(self, table: Group) -> None:
        number: int | None = None
        page = self._code_page
        for item in table.items:
            match item:
                case Group() if not item.optional:
                    self._read_fonts(item)
                case Word("f"):
                    number, page = item.number, self._code_page
                case Word("fcharset", int(charset)):
                    page = CODE_PAGES.get(charset, page)
                case bytes() if item.strip(b"; "):
                    self._fonts.setdefault(number, (item.decode("latin-1").strip("; "), page))

    def parts(self, group: Group) -> list[Part]:
        story = Story(self._builder)
        self._walk(group, story, _State())
        return story.parts()

    def text(self, group: Group) -> str:
        return text_of(self.parts(group))

    def _walk(self, group: Group, story: Story, state: _State) -> None:
        for item in group.items:
            if isinstance(item, bytes):
                text, self._skip = item[self._skip :], max(self._skip - len(item), 0)
                self._add(text.decode(self._font(state)[1], "replace"), story, state)
                continue
            self._skip = 0
            if isinstance(item, Word):
                self._word(item, story, state)
            else:
                self._group(item, story, replace(state))
                self._skip = 0

    def _font(self, state: _State) -> tuple[str, str]:
        number = self._usual_font if state.font is None else state.font
        return self._fonts.get(number, ("", self._code_page))

    def _add(self, text: str, story: Story, state: _State, font: str | None = None) -> None:
        font = self._font(state)[0] if font is None else font
        story.line.add(text, self._look(state)._replace(font=font))

    def _look(self, state: _State) -> Look:
        return state.look._replace(struck=True) if state.deleted else state.look

    def _word(self, word: Word, story: Story, state: _State) -> None:
        name, number = word.name, word.number or 0
        match name:
            case _ if name in SIGNS:
                self._add(SIGNS[name], story, state, font="")
            case _ if name in SWITCHES:
                state.look = state.look._replace(**{SWITCHES[name]: word.number != 0})  # type: ignore[arg-type]
            case "nosupersub" | "sub" | "up":
                state.look = state.look._replace(raised=name == "up" and word.number != 0)
            case "deleted" | "mvfmf":
                state.deleted = word.number != 0
            case "plain":
                state.look, state.font, state.deleted = Look(), None, False
            case "f":
                state.font = number
            case "uc":
                state.fallback = max(number, 0)
            case "u":
                self._unicode(chr(number % 0x10000), story, state)
            case "pard":
                state.style, state.depth = Style(), 0
            case "s":
                state.style = Style().named(self._styles.get(number, ""))
            case "outlinelevel" if state.style.shape and 0 <= number < 9:
                state.style = Style("heading", number + 1, outlined=state.style.shape != "heading")
            case "ls" if state.style.shape == "paragraph":
                state.style = Style("item")
            case "par" | "sect" | "\n" | "\r":
                story.line.end(state.style)
                story.place(max(state.depth, story.in_row))
            case _:
                self._table_word(name, number, story, state)

    def _table_word(self, name: str, number: int, story: Story, state: _State) -> None:
        depth = max(state.depth, 2) if name.startswith("nest") else 1
        match name:
            case "intbl":
                state.depth = max(state.depth, 1)
            case "itap":
                state.depth = min(max(number, 0), MAX_TABLE_DEPTH)
            case "trowd":
                story.layout, story.in_row = Layout(), True
            case "cell" | "nestcell":
                story.line.end(state.style)
                story.place(depth)
                story.end_cell(depth)
            case "row" | "nestrow":
                story.end_row(depth)
                story.in_row = name == "nestrow"
            case _:
                story.layout.take(name, number)

    def _unicode(self, sign: str, story: Story, state: _State) -> None:
        self._skip = state.fallback
        if "\ud800" <= sign < "\udc00":
            self._half = sign
            return
        pair, self._half = (self._half + sign).encode("utf-16", "surrogatepass"), ""
        sign = pair.decode("utf-16", "ignore")
        self._add(symbols.signs(sign, self._font(state)[0]), story, state, font="")

    def _group(self, group: Group, story: Story, state: _State) -> None:
        name, look = group.name, self._look(state)
        match name:
            case "footnote":
                if not look.gone:
                    kind = "endnote" if Word("ftnalt") in group.items else "footnote"
                    story.line.footnote(id(group), self.parts(group), kind)
            case "shp" | "shpgrp" | "do":
                boxes = list(group.within("shptxt", "dptxbxtext", "shprslt", "pict"))
                for box in () if look.gone else boxes:
                    if box.name == "pict":
                        story.line.unread("picture", look)
                    elif box.name != "shprslt":
                        story.line.box(self.parts(box))
            case "field" if sign := _symbol(group):
                self._add(sign, story, state, font="")
            case "moMath" | "moMathPara":
                self._add(equations.office(self._math(group)), story, state, font="")
            case "upr":  # the same text twice, the second time in Unicode
                for text in group.within("ud"):
                    self._walk(text, story, state)
            case "nesttableprops":
                outer = story.layout
                self._walk(group, story, state)
                story.layout = outer
            case _ if name in UNREAD:
                story.line.unread(UNREAD[name], look, inline=name != "annotation")
            case _ if name[:6] in ("header", "footer") and name[6:] in ("", "l", "r", "f"):
                if any(map(str.isalpha, text_of(_Reader(Group([]), Builder()).parts(group)))):
                    self._builder.unread(f"page {name[:6]}")
            case _ if name not in NOT_TEXT and not group.optional:
                self._walk(group, story, state)

    def _math(self, group: Group) -> etree._Element:
        """RTF spells Office's markup for equations as groups, each name after an "m"."""
        element = etree.Element(group.name[1:] if group.name[1:].isalpha() else "group")
        if group.name == "mr" and not any(group.within("me")):
            etree.SubElement(element, "t").text = clean(self.text(group))
        elif group.name.endswith(("Chr", "mchr", "mtype")):
            element.set("val", clean(self.text(group)))
        else:
            for child in group.groups():
                marks = [
                    item for item in child.items if isinstance(item, Word) and item.name == "mr"
                ]
                element.append(self._math(Group([*marks[:1], *child.items])))
        return element


def _symbol(field: Group) -> str:
    codes = (code.raw().decode("latin-1") for code in field.groups() if code.name == "fldinst")
    return symbols.of_field("".join(codes))
