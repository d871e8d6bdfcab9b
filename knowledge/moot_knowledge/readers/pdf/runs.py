"""Joins letters into runs of words, less what is struck out."""

import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from moot_knowledge.language.detection import joint
from moot_knowledge.readers.content import SUPERSCRIPT
from moot_knowledge.readers.pdf.drawings import Drawn
from moot_knowledge.readers.pdf.glyphs import Glyph
from moot_knowledge.readers.pdf.sheet import Box, Rule, Run

# In ems: the widest gap within a run, and the widest where the file writes spaces but not there.
SPACE, UNWRITTEN_SPACE = 0.7, 0.42
OVERHANG_EMS = 1.5
ACCENTS = dict(zip("¨´`ˆ˜¸ˇ˚", "\u0308\u0301\u0300\u0302\u0303\u0327\u030c\u030a", strict=True))
RAISED = SUPERSCRIPT | str.maketrans("–+abcdefgh", "⁻⁺ᵃᵇᶜᵈᵉᶠᵍʰ")


def strike(glyphs: Sequence[Glyph], lines: Sequence[Drawn], marked: Sequence[Box]) -> list[Drawn]:
    """Blanks the letters that a line or a reviewer's mark crosses, and gives the other lines."""
    for box in marked:
        for glyph in glyphs:
            if box.holds(*glyph.place):
                glyph.text, glyph.struck = "", True
    by_base = sorted(glyphs, key=lambda glyph: glyph.base) if lines else []
    bases = [glyph.base for glyph in by_base]
    reach = 0.5 * max(glyph.style.size for glyph in glyphs)
    rules = []
    for line in lines:
        left, top, right, bottom = line.box
        y = (top + bottom) / 2
        near = by_base[bisect_left(bases, y) : bisect_left(bases, y + reach)]
        crossed = [
            glyph
            for glyph in (near if right - left > bottom - top else ())
            if 0.14 < (glyph.base - y) / glyph.style.size < 0.5
            and left < (glyph.left + glyph.right) / 2 < right
        ]
        if crossed and _is_meant(line, crossed):
            for glyph in crossed:
                glyph.text, glyph.struck = "", True
        else:
            rules.append(line)
    return rules


def _is_meant(line: Drawn, crossed: Sequence[Glyph]) -> bool:
    """A longer line that lies under the text is a chart's grid, or an ornament."""
    before = min(glyph.left for glyph in crossed) - line.box.left
    after = line.box.right - max(glyph.right for glyph in crossed)
    style = crossed[0].style
    return line.layer > style.layer or max(before, after) < OVERHANG_EMS * style.size


def runs(glyphs: Sequence[Glyph], down: Sequence[Rule]) -> Iterator[Run]:
    spaces = sum(glyph.spaced for glyph in glyphs)
    written = spaces > 0.5 * sum(glyph.parted for glyph in glyphs)
    start = 0
    for n, (last, glyph) in enumerate(pairwise(glyphs), 1):
        size = max(last.style.size, glyph.style.size)
        gap = _gap(last, glyph)
        if (
            gap > size * (UNWRITTEN_SPACE if written and not glyph.spaced else SPACE)
            or abs(glyph.base - last.base) > 0.7 * size
            or glyph.style.cell != last.style.cell
            or (gap > 0.1 * size and down and _is_ruled(last, glyph, down))
        ):
            yield _run(glyphs[start:n], start)
            start = n
    yield _run(glyphs[start:], start)


def _gap(last: Glyph, glyph: Glyph) -> float:
    return max(glyph.left - last.right, last.left - glyph.right)  # some scripts run leftwards


def _is_ruled(last: Glyph, glyph: Glyph, down: Sequence[Rule]) -> bool:
    between = down[bisect_left(down, (last.right - 1,)) : bisect_left(down, (glyph.left,))]
    return any(rule.start < glyph.base - 2 < rule.end for rule in between)


def _accent(glyphs: Sequence[Glyph]) -> None:
    """TeX prints ö as two glyphs, one over the other."""
    for pair in pairwise(glyphs):
        for accent, letter in (pair, pair[::-1]):
            if (
                accent.text in ACCENTS
                and letter.text.isalpha()
                and letter.left < (accent.left + accent.right) / 2 < letter.right
            ):
                letter.text = unicodedata.normalize(
                    "NFC", letter.text.replace("ı", "i") + ACCENTS[accent.text]
                )
                accent.text = ""


def _run(glyphs: Sequence[Glyph], order: int) -> Run:
    sizes = Counter(glyph.style.size for glyph in glyphs)
    # In "5¹²" the mark outnumbers the figure.
    size = max(sizes) if len(glyphs) < 12 else sizes.most_common(1)[0][0]
    bases = sorted(glyph.base for glyph in glyphs if glyph.style.size == size)
    base = bases[len(bases) // 2]
    _accent(glyphs)
    letters = [glyphs[0].text]
    for last, glyph in pairwise(glyphs):
        gap = _gap(last, glyph) / size
        guessed = gap > (0.08 if glyph.parted else 0.25) and joint(last.text, glyph.text)
        letters.append(f" {glyph.text}" if glyph.spaced or guessed else glyph.text)
    high = [
        glyph.raised or (glyph.style.size < 0.86 * size and base - glyph.base > 0.18 * size)
        for glyph in glyphs
    ]
    text = ""
    for lifted, group in groupby(zip(high, letters, strict=True), lambda pair: pair[0]):
        piece = "".join(letter for _, letter in group)
        mark = lifted and sum(map(str.isalpha, piece)) < 2  # not the "nd" of 2nd
        text += piece.translate(RAISED) if mark else piece
    return Run(
        # PDFium gives a rare letter in two halves.
        text=" ".join(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split()),
        left=min(glyph.left for glyph in glyphs),
        right=max(glyph.right for glyph in glyphs),
        base=base,
        size=size,
        bold=all(glyph.style.bold for glyph in glyphs if glyph.text.isalnum())
        and any(glyph.style.bold for glyph in glyphs),
        ocr=glyphs[0].ocr or glyphs[-1].ocr,
        order=order,
        cell=glyphs[0].style.cell,
    )
