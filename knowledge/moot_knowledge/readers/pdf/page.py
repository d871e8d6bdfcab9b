"""One page of a PDF as a person sees it: from its text, or by OCR where it is a picture."""

import math
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from statistics import median

from PIL.Image import Image
from pypdfium2 import PdfPage, raw

from moot_knowledge.readers.pdf import runs, tags
from moot_knowledge.readers.pdf.drawings import Drawings, drawings, upright
from moot_knowledge.readers.pdf.glyphs import Glyph, glyphs
from moot_knowledge.readers.pdf.sheet import (
    ILLEGIBLE,
    MARGIN,
    MOST_PIXELS,
    Box,
    Page,
    Rule,
    Sheet,
    merged,
)

# Shares of a page: the pictures of a scan, and a picture that is more than a logo.
SCANNED, NOTICED = 0.25, 0.04
STAMP = 800  # letters: the most in a header, a page number and a library's notice
WORD_OR_TWO = 20  # letters
MOST_ILLEGIBLE = 0.02
OUTLINES, MANY_OUTLINES = 30, 300  # filled shapes, which may be letters
DOTS_PER_POINT = 3
PATCH = 40  # points high


def printed(page: PdfPage) -> Page:
    box = upright(*page.get_bbox())
    drawn = drawings(page)
    tables, cells = tags.tagged(page)
    with closing(page.get_textpage()) as text:
        letters = [glyph for glyph in glyphs(text, drawn, cells) if box.holds(*glyph.place)]
    shown = _shown(letters, drawn, box)
    unread = ["comment"] * drawn.comments + ["hidden passage"] * (len(shown) < len(letters))
    if sum(glyph.text == ILLEGIBLE for glyph in shown) > max(5, MOST_ILLEGIBLE * len(shown)):
        return Page([], unread, _picture(page))
    directions: dict[int | None, list[Glyph]] = defaultdict(list)
    for glyph in shown:
        directions[glyph.style.quarters].append(glyph)
    unread += ["slanted passage"] * bool(directions.pop(None, None))
    sheets = [
        _sheet(found, drawn, box, quarters or 0)
        for quarters, found in sorted(directions.items(), key=lambda pair: -len(pair[1]))
    ]
    unread += ["struck-out passage"] * any(glyph.struck for glyph in shown)
    if sheets:
        sheets[0].tagged = tables
    bare = _bare(drawn, shown, box)
    share = sum(picture.area for picture in bare) / box.area
    margin = MARGIN * (box.bottom - box.top)
    inner = sum(box.top + margin < glyph.place[1] < box.bottom - margin for glyph in shown)
    pictured = inner < WORD_OR_TWO and (share >= NOTICED or drawn.curves > OUTLINES)
    if share >= SCANNED or pictured or (bare and not sheets):
        for _, handle in drawn.texts.values():  # so that no word is read twice
            raw.FPDFPageObj_SetIsActive(handle, False)
        return Page(sheets, unread, _picture(page))
    unread += ["picture" for picture in bare if picture.area >= NOTICED * box.area]
    return Page(sheets, unread + ["drawing"] * (drawn.curves > MANY_OUTLINES))


def _shown(letters: Sequence[Glyph], drawn: Drawings, page: Box) -> list[Glyph]:
    """Less what cannot be seen. Unseen text on a picture is a scanner's own OCR, and is kept."""
    scans = [picture for picture in drawn.pictures if picture.box.area > 0.5 * page.area]
    patches = [cover for cover in drawn.covers if cover.box.bottom - cover.box.top < PATCH]
    over: dict[int, list[Box]] = {}  # by layer
    shown = []
    for glyph in letters:
        style, place = glyph.style, glyph.place
        if style.layer not in over:
            y, reach = place[1], style.size
            over[style.layer] = [
                box
                for box, layer in patches
                if layer > style.layer and box.top - reach < y < box.bottom + reach
            ]
        if style.invisible:
            seen = glyph.ocr = any(box.holds(*place) for box, _ in drawn.pictures)
        elif style.white:
            seen = any(box.holds(*place) for box in drawn.grounds)
        else:
            seen = not over[style.layer] or not any(box.holds(*place) for box in over[style.layer])
            if scans:
                glyph.ocr = any(layer > style.layer and box.holds(*place) for box, layer in scans)
        if seen:
            shown.append(glyph)
    return shown


def _bare(drawn: Drawings, shown: Sequence[Glyph], page: Box) -> list[Box]:
    """The pictures that are not the ground of some text."""
    boxes = [
        Box(*map(max, box[:2], page[:2]), *map(min, box[2:], page[2:])) for box, _ in drawn.pictures
    ]
    if any(glyph.ocr for glyph in shown):
        return []
    return [
        box
        for box in boxes
        if box.area < NOTICED * page.area or sum(box.holds(*glyph.place) for glyph in shown) < STAMP
    ]


def _sheet(letters: Sequence[Glyph], drawn: Drawings, page: Box, quarters: int) -> Sheet:
    _even_out([glyph for glyph in letters if glyph.ocr])
    lines = [line._replace(box=line.box.turned(quarters)) for line in drawn.lines]
    across, down = [], []
    for (left, top, right, bottom), _ in runs.strike(letters, lines, drawn.strikes):
        if right - left > bottom - top:
            across.append(Rule((top + bottom) / 2, left, right))
        else:
            down.append(Rule((left + right) / 2, top, bottom))
    down = merged(down)
    shades = [box.turned(quarters) for box, _ in drawn.shades]
    return Sheet(
        page.turned(quarters), list(runs.runs(letters, down)), merged(across), down, shades
    )


def _even_out(scanned: Sequence[Glyph]) -> None:
    """A scanner guesses a size for each word."""
    usual = median([glyph.style.size for glyph in scanned] or [0])
    for glyph in scanned:
        glyph.raised = False
        if 0.6 < glyph.style.size / usual < 1.4:
            glyph.style = glyph.style._replace(size=usual)


def _picture(page: PdfPage) -> Image:
    scale = min(DOTS_PER_POINT, math.sqrt(MOST_PIXELS / math.prod(page.get_size())))
    with closing(page.render(scale)) as bitmap:
        picture: Image = bitmap.to_pil().convert("RGB")
    return picture
