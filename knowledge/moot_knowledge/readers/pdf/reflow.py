"""Turns printed lines back into headings and paragraphs, across columns and pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from moot_knowledge.language.detection import joint
from moot_knowledge.readers.blocks import LABEL, MARKERS
from moot_knowledge.readers.content import ANCHOR, Builder
from moot_knowledge.readers.pdf import footnotes, table_parts
from moot_knowledge.readers.pdf.footnotes import CITATION, is_under
from moot_knowledge.readers.pdf.hyphens import Hyphens
from moot_knowledge.readers.pdf.layout import Line
from moot_knowledge.readers.pdf.sheet import MARGIN, Table

LARGE = 1.12  # of the body text's size
FULL_LINE_EMS = 12
ENDS = re.compile(rf"[.!?:。！？：][\"”’)\]]*(?:{ANCHOR.pattern}|[⁰¹²³⁴-⁹,⁻])*$")
PAGE_NUMBER = re.compile(r"\W*(?:(?:page|seite) )?(?:\d+|[ivx]+)(?: ?(?:of|von|/) ?\d+)?\W*", re.I)
BULLET = re.compile("^[●■□◆❖➢►▶✓✔⬧⮚]")
CONTENTS_ENTRY = re.compile(r"(?:\. ?){5,}\s*\w+$")
NUMBERED = re.compile(r"\d{1,2}(?:\.\d{1,2})*(?=\.? )")

Paragraph = list[Line]


def reflow(items: Sequence[Line | Table], builder: Builder) -> None:
    lines = [item for item in items if isinstance(item, Line)]
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    body = max(sizes, key=sizes.__getitem__, default=10)
    hyphens = Hyphens([line.text for line in lines])
    kept: list[Line | Table] = []
    for page, group in groupby(_without_margins(items, body), lambda item: item.page):
        rest, notes = footnotes.take(list(group), body, builder)
        kept += rest
        for key, note in notes.items():
            builder.ocr = any(line.ocr for line in note)
            builder.footnote(
                key, "".join(between + text for text, between in _pieces(note, hyphens)), page
            )
    parts = _paragraphs(kept, body)
    styles = {_style(part) for part in parts if isinstance(part, list) and _is_heading(part, body)}
    levels = {style: n for n, style in enumerate(sorted(styles, reverse=True), 1)}
    for before, part in zip([None, *parts], parts, strict=False):
        if isinstance(part, Table):
            table_parts.add(builder, part, before if isinstance(before, Table) else None)
        else:
            _add_paragraph(
                builder, part, hyphens, levels[_style(part)] if _is_heading(part, body) else 0
            )


def _pieces(lines: Paragraph, hyphens: Hyphens) -> list[tuple[str, str]]:
    """Each line's text, and what joins it to the one before."""
    texts = [CITATION.sub("", line.text) for line in lines]
    joints = [""]
    for n, (above, below) in enumerate(pairwise(list(texts))):
        texts[n], between = hyphens.unwrap(above, below)
        joints.append(between)
    return list(zip(texts, joints, strict=True))


def _add_paragraph(builder: Builder, lines: Paragraph, hyphens: Hyphens, level: int) -> None:
    lines[0].text = BULLET.sub("•", lines[0].text)
    if item := not level and MARKERS["item"].match(lines[0].text):
        lines[0].text = lines[0].text[item.end() :]
    page, count = None, len(builder.blocks)
    for line, (text, between) in zip(lines, _pieces(lines, hyphens), strict=True):
        builder.ocr = line.ocr
        if line.page != page:
            builder.mark(page=(page := line.page))
        if len(builder.blocks) > count:
            builder.extend(text, between)
        else:
            builder.add("heading" if level else "item" if item else "paragraph", text, level=level)


def _without_margins(items: Sequence[Line | Table], body: float) -> Iterator[Line | Table]:
    """Less page numbers, running heads and feet, and a table of contents."""

    def pattern(line: Line | Table) -> str | None:
        if isinstance(line, Table):  # a letterhead may be one
            text = " ".join(cell.text for row in line.rows for cell in row)
            return re.sub(rf"\b{line.page}\b", "0", text) if line.outer else None
        outer = line.outer and line.size <= LARGE * body and not ENDS.search(line.text)
        if MARGIN < line.height < 1 - MARGIN and not line.aside and not outer:
            return None
        return line.text if ENDS.search(line.text) else re.sub(r"\d+", "0", line.text)

    pages: dict[str | None, set[int]] = defaultdict(set)
    for item in items:
        pages[pattern(item)].add(item.page)
    often = 2 if items[-1].page <= 4 else 3
    for item in items:
        key = pattern(item)
        running = key and (len(pages[key]) >= often or PAGE_NUMBER.fullmatch(key))
        if not running and not (isinstance(item, Line) and CONTENTS_ENTRY.search(item.text)):
            yield item


def _paragraphs(items: Sequence[Line | Table], body: float) -> list[Paragraph | Table]:
    parts: list[Paragraph | Table] = []
    # The last paragraph in each size, so that a caption or a table does not end the one it cuts.
    flows: dict[bool, dict[int, Paragraph]] = {False: {}, True: {}}
    for line in items:
        if isinstance(line, Table):
            parts.append(line)
            continue
        latest = flows[line.aside]
        above = latest.get(round(line.size))
        if parts and isinstance(last := parts[-1], list) and _is_beside(last[-1], line):
            above = last
        if above and _goes_on(above[-1], line, above is parts[-1], line.size > LARGE * body):
            above.append(line)
            continue
        paragraph = [line]
        parts.append(paragraph)
        larger = {
            size: held
            for size, held in latest.items()
            if line.size < size <= LARGE * body and not held[-1].bold
        }
        flows[line.aside] = ({} if line.size > LARGE * body else larger) | {
            round(line.size): paragraph
        }
    return parts


def _is_beside(above: Line, line: Line) -> bool:
    """Whether two lines are set together, though a word in another font may differ in size."""
    return (above.page, above.aside, above.box) == (line.page, line.aside, line.box)


def _goes_on(above: Line, line: Line, adjacent: bool, large: bool) -> bool:
    ended = ENDS.search(above.text)
    if MARKERS["item"].match(BULLET.sub("•", line.text)) and (
        ended or not line.text[0].isalnum() or _has_room(above, line)
    ):
        return False
    if line.text[0].islower():
        return True
    together = adjacent and _is_beside(above, line)
    if above.bold != line.bold or (large and not together):
        return False
    if _has_room(above, line) or (ended and LABEL.match(line.text)):
        return False
    return together or not ended


def _has_room(above: Line, line: Line) -> bool:
    """Whether the next word would have fitted: if so, the line was ended and not wrapped."""
    if above.right - above.left < FULL_LINE_EMS * above.size:
        return True
    beneath = above.page == line.page and is_under(line, above)
    edge = max(above.edge, line.edge) if beneath else above.edge
    word = len(line.text.split()[0]) if joint(above.text, line.text) else 1
    return edge - above.right > (0.6 * word + 2) * line.size


def _is_heading(paragraph: Paragraph, body: float) -> bool:
    stands_out = paragraph[0].size > LARGE * body or all(line.bold for line in paragraph)
    text = paragraph[-1].text
    return (
        stands_out and len(paragraph) <= 3 and not ENDS.search(text) and any(map(str.isalpha, text))
    )


def _style(heading: Paragraph) -> tuple[int, bool, int]:
    """Sorts higher for a higher heading: "2" is over "2.1" where both look the same."""
    number = NUMBERED.match(heading[0].text)
    return round(heading[0].size), heading[0].bold, -number[0].count(".") if number else 0
