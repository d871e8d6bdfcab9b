"""A PDF page's letters, each with its place and style."""

import math
import re
import unicodedata
from collections.abc import Iterator
from ctypes import c_double, create_string_buffer
from dataclasses import dataclass
from typing import Any, NamedTuple

from pypdfium2 import PdfTextPage, raw

from moot_knowledge.readers import symbols
from moot_knowledge.readers.pdf.drawings import WHITE, Drawings, address, colour, upright
from moot_knowledge.readers.pdf.sheet import ILLEGIBLE, Box

BOLD = re.compile(r"bold|black|heavy|demi|-medi$|\b(cm|sf)bx", re.IGNORECASE)
MOST_TILT = 10  # degrees
# What PDFium gives for a hyphen that ends a line.
LINE_END_HYPHEN = 2


class Style(NamedTuple):
    size: float
    quarters: int | None  # the turns that set it upright. None: it is slanted, as a watermark is
    bold: bool
    font: str
    invisible: bool
    white: bool
    layer: int
    cell: int | None


@dataclass(slots=True)
class Glyph:
    text: str
    left: float
    right: float
    base: float
    style: Style
    place: tuple[float, float]  # its middle, on the page as it lies
    spaced: bool  # the file has a space before it
    parted: bool  # PDFium takes the gap before it for one
    raised: bool  # by its shape, on the common baseline
    ocr: bool = False
    struck: bool = False


def glyphs(page: PdfTextPage, drawn: Drawings, cells: dict[int, int]) -> Iterator[Glyph]:
    text = page.raw
    styles: dict[int, Style] = {}
    rect, x, y = raw.FS_RECTF(), c_double(), c_double()
    spaced = parted = False
    first = True  # on its line
    for n in range(page.count_chars()):
        code = raw.FPDFText_GetUnicode(text, n)
        unmapped = raw.FPDFText_HasUnicodeMapError(text, n) == 1
        letter = chr(code) if code < 0x110000 else ILLEGIBLE
        if letter.isspace() and not (unmapped and _ink(page, n).area > 0.01):
            parted, first = True, first or letter == "\n"
            spaced = spaced or not raw.FPDFText_IsGenerated(text, n)
            continue
        handle = raw.FPDFText_GetTextObject(text, n)
        if (style := styles.get(key := address(handle))) is None:
            layer, _ = drawn.texts.get(key, (0, None))
            style = styles[key] = _style(page, n, handle, layer, cells)
        raw.FPDFText_GetLooseCharBox(text, n, rect)
        raw.FPDFText_GetCharOrigin(text, n, x, y)
        box = upright(rect.left, rect.bottom, rect.right, rect.top)
        place = (box.left + box.right) / 2, (box.top + box.bottom) / 2
        base = -y.value
        if quarters := style.quarters or 0:
            box, base = box.turned(quarters), (-y.value, x.value, y.value, -x.value)[quarters]
        raised = False
        if unmapped or not (letter.isascii() and letter.isalpha()):
            ink = _ink(page, n).turned(quarters)
            raised = letter.isdecimal() and base - ink.bottom > 0.2 * style.size
            if unmapped or unicodedata.category(letter) in ("Cc", "Co") or letter == ILLEGIBLE:
                letter = _unnamed(code, unmapped, style, ink, base, first)
            elif "\ufb00" <= letter <= "\ufb06" or "\u2f00" <= letter <= "\u2fdf":
                letter = unicodedata.normalize("NFKC", letter)  # ligatures and Chinese radicals
        yield Glyph(letter, box.left, box.right, base, style, place, spaced, parted, raised)
        spaced = parted = first = False


def _ink(page: PdfTextPage, n: int) -> Box:
    return upright(*page.get_charbox(n))


def _unnamed(code: int, unmapped: bool, style: Style, ink: Box, base: float, first: bool) -> str:
    """A glyph for which the font names no letter."""
    if code == LINE_END_HYPHEN and not unmapped:
        return "-"
    known = style.font.casefold() in symbols.FONTS
    if code & 0xFF > 0x20 and (code >> 8 == 0xF0 or (known and code < 0x100)):
        return symbols.drawn(chr(symbols.PRIVATE | code), style.font)
    width, height = (ink.right - ink.left) / style.size, (ink.bottom - ink.top) / style.size
    if 0 < height < 0.13 and 0.2 < width < 0.9 and 0.15 < (base - ink.bottom) / style.size < 0.45:
        return "−" if width > 0.4 else "-"
    if (
        0.15 < height < 0.55
        and 0.8 < width / height < 1.25
        and base - ink.bottom > 0.05 * style.size
        and first
    ):
        return "•"
    return ILLEGIBLE


def _style(page: PdfTextPage, n: int, handle: Any, layer: int, cells: dict[int, int]) -> Style:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(page, n, matrix)
    size = raw.FPDFText_GetFontSize(page, n)
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
    angle = math.degrees(math.atan2(matrix.b * size, matrix.a * size))
    quarters = round(angle / 90)
    name = create_string_buffer(200)
    raw.FPDFText_GetFontInfo(page, n, name, len(name), None)
    font = name.value.decode(errors="replace")
    mode = raw.FPDFTextObj_GetTextRenderMode(handle)
    *paint, opacity = colour(handle)
    filled = mode == raw.FPDF_TEXTRENDERMODE_FILL
    size = abs(size) * scale
    return Style(
        size=round(size, 1) if size >= 1.5 else 10,  # a bitmap font may state no size
        quarters=quarters % 4 if abs(angle - 90 * quarters) <= MOST_TILT else None,
        bold=bool(BOLD.search(font)) or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE,
        font=re.sub(r"^\w{6}\+|MT$|[-,].*", "", font),
        invisible=mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or (filled and not opacity),
        white=filled and min(paint) >= WHITE,
        layer=layer,
        cell=cells.get(raw.FPDFPageObj_GetMarkedContentID(handle)),
    )
