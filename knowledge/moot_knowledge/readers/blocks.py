"""Cuts text or Markdown into headings, paragraphs, list items and block quotes."""

import re
from typing import Literal, NamedTuple, cast

from moot_knowledge.language.detection import UNSPACED

# A passage is known to be prose, even without a full stop. A sentence or a row is never split.
Shape = Literal["heading", "item", "quote", "paragraph", "passage", "sentence", "row", "footnote"]

MAX_SENTENCE = 1000
# Between two fences, a key comes first, or after nothing but empty lines and comments.
FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\n(?=(?:[ \t]*(?:#[^\n]*)?\n)*+ *\W?\w(?: ?[\w.-]){0,40}\W? *[:=])"
    r"(?P<entries>.*?)\n(?:\1|\.\.\.)[ \t]*$",
    re.DOTALL | re.MULTILINE,
)
# Front matter, fenced code, comments, table rows and lines of bare tags: none is prose.
NOT_PROSE = re.compile(
    FRONT_MATTER.pattern + r"|^ *(```|~~~).*?(?:^ *\3|\Z)|<!--.*?(?:-->|\Z)|^ *\|[^\n]*"
    r"|^ *(?:</?[a-zA-Z][^<>\n]*> *)+$",
    re.DOTALL | re.MULTILINE,
)
MARKERS: dict[Shape, re.Pattern[str]] = {
    "heading": re.compile(r"\s*#{1,6}\s+"),
    "item": re.compile(r"\s*(?:[-*+]\s+|[•·▪◦]\s*|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]\s+)"),
    "quote": re.compile(r"\s*>\s*"),
    "footnote": re.compile(r"\s*\[\^[^\]\s]+\]:\s*"),
}
MARKER = re.compile("|".join(f"(?P<{shape}>{each.pattern})" for shape, each in MARKERS.items()))
UNDERLINE = re.compile(r" {0,3}(?:={3,}|-{3,})")
LABEL = re.compile(
    r"[*_]{0,2}((?:[A-ZÀ-Þ][\w.'’-]{0,30}+ ?){1,4}(?:\d\d?)?|[\u3400-\u9fff]{1,4}(?=[*_]*：))"
    r"[*_]{0,2}(?::[*_]{0,2}(?:\s+|$)|：[*_]{0,2}\s*)"
)
TABLE_LABEL = re.compile(r"[*_\s]*(?:table|tabelle|tab\.|表)\s*[A-Z]?\d", re.IGNORECASE)
# No line of wrapped prose is shorter, but titles and bylines are.
WRAPPED_LINE = 45
LONGEST_TITLE = 100


class Table(NamedTuple):
    number: int  # within its document, from 1
    caption: str
    header: tuple[str, ...]  # a name for each column, or none


class Block(NamedTuple):
    shape: Shape
    start: int
    end: int
    speaker: str | None = None
    level: int = 0  # of a heading: 1 is the highest
    table: Table | None = None  # of a row, and of its table's caption and notes
    anchor: int | None = None  # of a footnote: the offset at which its mark stood
    ocr: bool = False
    relayed: bool = False  # quoted from an earlier e-mail, whose sender is `speaker`


def blocks(text: str) -> list[Block]:
    prose = NOT_PROSE.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), text)
    found: list[Block] = []
    previous = ""
    for match in re.finditer(r"^.*$", prose, re.MULTILINE):
        line = match[0].rstrip()
        if not any(map(str.isalnum, line)):
            if previous and UNDERLINE.fullmatch(line) and _is_title(found[-1], previous):
                found[-1] = found[-1]._replace(shape="heading", level=1 + ("-" in line))
            previous = ""
            continue
        shape, indent = _shape(line)
        end = match.start() + len(line)
        if previous and _continues(found[-1].shape, previous, shape, line.lstrip()):
            found[-1] = found[-1]._replace(end=end)
        else:
            level = line.count("#", 0, indent) if shape == "heading" else 0
            found.append(Block(shape, match.start() + indent, end, level=level))
        previous = line
    return found


def _shape(line: str) -> tuple[Shape, int]:
    marker = MARKER.match(line)
    if marker is None:
        return "paragraph", len(line) - len(line.lstrip())
    return cast("Shape", marker.lastgroup), marker.end()


def _is_title(block: Block, line: str) -> bool:
    """Whether the block is that line alone, and no sentence. A rule may follow one too."""
    alone = block.shape == "paragraph" and block.end - block.start <= len(line) <= LONGEST_TITLE
    return alone and (line[-1].isalnum() or line[-1] in "?)")


def _continues(above: Shape, previous: str, shape: Shape, line: str) -> bool:
    if above == shape == "quote":
        return True
    if above == "heading" or shape != "paragraph" or LABEL.match(line):
        return False
    width = len(previous) + len(UNSPACED.findall(previous))  # those are twice as wide
    return width >= WRAPPED_LINE or line[0].islower() or previous.endswith((",", "，"))
