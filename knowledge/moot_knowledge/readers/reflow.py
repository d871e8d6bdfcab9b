"""Turns printed lines back into paragraphs, across columns and pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from moot_knowledge.language.detection import joint
from moot_knowledge.readers.blocks import LABEL, MARKERS, Shape
from moot_knowledge.readers.content import Builder

MARGIN = 0.09  # of a page's height, at its top and its foot
SMALL, LARGE = 0.93, 1.12  # of the body text's size
FULL_LINE_EMS = 12
ENDS = re.compile(r"[.!?:。！？：][\"”’)\]]*$")
PAGE_NUMBER = re.compile(r"\W*(?:(?:page|seite) )?(?:\d+|[ivx]+)(?: ?(?:of|von|/) ?\d+)?\W*", re.I)
FOOTNOTE = re.compile(r"[⁰¹²³⁴-⁹*†]+|\d{1,3} [A-Z“\"]")
FOOTNOTE_MARK = re.compile(r"(?<=[.,;:!?”’\"。])[⁰¹²³⁴-⁹]+(?:,[⁰¹²³⁴-⁹]+)*")
BULLET = re.compile("^[\uf0a7\uf0b7\ufffd●■]")  # as symbol fonts give them
CONTENTS_ENTRY = re.compile(r"(?:\. ?){5,}\s*\w+$")


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    page: int
    box: int  # lines that are set close together share one
    size: float
    bold: bool
    left: float
    right: float
    edge: float  # the right edge of its box
    height: float  # from 0 at the page's foot to 1 at its top


def reflow(lines: Sequence[Line]) -> Builder:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    [(body, _)] = sizes.most_common(1)
    unbroken = re.sub(r"\b\w+[-‐]\n\w+", "", "\n".join(line.text for line in lines))
    words = set(re.findall(r"\w+(?:-\w+)*", unbroken.casefold()))
    builder = Builder()
    for paragraph in _paragraphs(list(_without_footnotes(_without_margins(lines), body)), body):
        texts = [FOOTNOTE_MARK.sub("", BULLET.sub("•", line.text)) for line in paragraph]
        shape = _shape(paragraph, texts[0], body)
        if item := shape == "item" and MARKERS["item"].match(texts[0]):
            texts[0] = texts[0][item.end() :]
        joints = [""]
        for n, (above, below) in enumerate(pairwise(list(texts))):
            texts[n], between = _unwrap(above, below, words)
            joints.append(between)
        page = None
        for line, text, between in zip(paragraph, texts, joints, strict=True):
            if text.strip():
                if line.page != page:
                    builder.mark(page=line.page)
                if page is None:
                    builder.add(shape, text)
                else:
                    builder.extend(text, between)
                page = line.page
    return builder


def _without_margins(lines: Sequence[Line]) -> list[Line]:
    """Less page numbers, running heads and feet, and a table of contents."""

    def pattern(line: Line) -> str | None:
        if MARGIN < line.height < 1 - MARGIN:
            return None
        return line.text if ENDS.search(line.text) else re.sub(r"\d+", "0", line.text)

    pages: dict[str | None, set[int]] = defaultdict(set)
    for line in lines:
        pages[pattern(line)].add(line.page)
    often = 2 if lines[-1].page <= 4 else 3
    return [
        line
        for line in lines
        if not CONTENTS_ENTRY.search(line.text)
        and not (
            (key := pattern(line)) and (len(pages[key]) >= often or PAGE_NUMBER.fullmatch(key))
        )
    ]


def _without_footnotes(lines: Sequence[Line], body: float) -> Iterator[Line]:
    """Footnotes are mostly references, and would cut in two a sentence that turns the page."""
    for _, group in groupby(lines, lambda line: line.page):
        page = list(group)
        text = [line for line in page if line.size >= SMALL * body]
        notes = [
            line
            for line in page
            if line.size < SMALL * body
            and FOOTNOTE.match(line.text)
            and text
            and not any(_under(other, line) for other in text)
        ]
        yield from (line for line in page if not any(_under(line, note) for note in notes))


def _under(line: Line, other: Line) -> bool:
    return line.height <= other.height and line.left < other.edge and other.left < line.edge


def _paragraphs(lines: Sequence[Line], body: float) -> list[list[Line]]:
    paragraphs: list[list[Line]] = []
    # The last paragraph in each size, so that a caption or a table does not end the one it cuts.
    latest: dict[int, list[Line]] = {}
    for line in lines:
        above = latest.get(round(line.size))
        if above and _goes_on(above[-1], line, above is paragraphs[-1]):
            above.append(line)
            continue
        if line.size > LARGE * body:
            latest.clear()
        latest = {size: held for size, held in latest.items() if size > line.size}
        paragraphs.append([line])
        latest[round(line.size)] = paragraphs[-1]
    return paragraphs


def _goes_on(above: Line, line: Line, adjacent: bool) -> bool:
    if MARKERS["item"].match(BULLET.sub("•", line.text)) and (
        ENDS.search(above.text) or not line.text[0].isalnum() or _has_room(above, line)
    ):
        return False
    if line.text[0].islower():
        return True
    ended = ENDS.search(FOOTNOTE_MARK.sub("", above.text))
    if above.bold != line.bold or _has_room(above, line) or (ended and LABEL.match(line.text)):
        return False
    together = adjacent and (above.page, above.box) == (line.page, line.box)
    return together or not ended


def _has_room(above: Line, line: Line) -> bool:
    """Whether the next word would have fitted: if so, the line was ended and not wrapped."""
    if above.right - above.left < FULL_LINE_EMS * above.size:
        return True
    beneath = above.page == line.page and _under(line, above)
    edge = max(above.edge, line.edge) if beneath else above.edge
    word = len(line.text.split()[0]) if joint(above.text, line.text) else 1
    return edge - above.right > (0.6 * word + 2) * line.size


def _shape(paragraph: Sequence[Line], text: str, body: float) -> Shape:
    stands_out = paragraph[0].size > LARGE * body or all(line.bold for line in paragraph)
    if stands_out and len(paragraph) <= 3 and not ENDS.search(paragraph[-1].text):
        return "heading"
    return "item" if MARKERS["item"].match(text) else "paragraph"


def _unwrap(above: str, below: str, words: set[str]) -> tuple[str, str]:
    """`above` as it was before it was wrapped, and what joins it to `below`."""
    if above.endswith("\xad"):
        return above[:-1], ""
    broken, rest = re.search(r"(\w+)[-‐]$", above), re.match(r"\w+", below)
    if not broken or not rest:
        return above, "" if re.search(r"\w[–—/]$", above) else joint(above, below)
    start, end = broken[1].casefold(), rest[0].casefold()
    if end in ("and", "or", "und", "oder"):  # "short- and long-term"
        return above, " "
    # The document's own words tell "energy-efficient" from "effi-cient".
    compound = f"{start}-{end}" in words or (start + end not in words and {start, end} <= words)
    keep = compound or not (start.isalpha() and rest[0].islower())
    return above if keep else above[:-1], ""
