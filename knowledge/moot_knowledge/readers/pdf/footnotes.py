"""Finds a page's footnotes, and the place of each one's mark."""

import re
import unicodedata
from collections.abc import Sequence

from moot_knowledge.readers.content import Builder
from moot_knowledge.readers.pdf.layout import Line
from moot_knowledge.readers.pdf.sheet import Table

SMALL = 0.93  # of the body text's size
RAISED = "[⁰¹²³⁴-⁹]+"
LABEL = re.compile(
    rf"({RAISED}|[ᵃᵇᶜᵈᵉᶠᵍʰ]|[*∗†‡]+) ?|(\d{{1,3}})[.)]? (?=[A-ZÄÖÜ“\"\u3400-\u9fff])"
)
MARK = re.compile(rf"(?<=\S)(?:(?<=[⁰¹²³⁴-⁹]),)?(?:(?<!⁻){RAISED}|[ᵃᵇᶜᵈᵉᶠᵍʰ]|[*∗†‡]+)")
# After punctuation, raised digits are no power: they cite an endnote or a reference.
CITATION = re.compile(rf"(?<=[.,;:!?”’\"。，])(?:{RAISED}(?:[,⁻]{RAISED})*)")


def take(
    items: Sequence[Line | Table], body: float, builder: Builder
) -> tuple[list[Line | Table], dict[tuple[int, str], list[Line]]]:
    """A page less its footnotes, with anchors for their marks; and the footnotes by their keys."""
    lines = [item for item in items if isinstance(item, Line) and not item.aside]
    text = [line for line in lines if line.size >= SMALL * body]
    starts = [
        line
        for line in lines
        if line.size < SMALL * body
        and LABEL.match(line.text)
        and len(items) > 1
        and not any(other.height < line.height and is_under(other, line) for other in text)
    ]
    notes: dict[tuple[int, str], list[Line]] = {}
    note: list[Line] = []
    for line in lines:
        if line in starts and (label := LABEL.match(line.text)):
            key = line.page, _plain(label[1] or label[2])
            if key not in notes and (label[1] or not note or _follows(key[1], list(notes)[-1][1])):
                line.text = line.text[label.end() :]
                note = notes[key] = []
                note.append(line)
                continue
        if note and line.size < SMALL * body and 0 <= line.base - note[-1].base < 2.5 * line.size:
            note.append(line)
    taken = {line for note in notes.values() for line in note}
    rest = [item for item in items if item not in taken]
    for key in notes:
        _anchor(rest, key[1], builder.anchor(key))
    return rest, notes


def is_under(line: Line, other: Line) -> bool:
    return line.height <= other.height and line.left < other.edge and other.left < line.edge


def _plain(mark: str) -> str:
    return unicodedata.normalize("NFKC", mark).replace("∗", "*").lstrip(",")


def _follows(label: str, last: str) -> bool:
    return not last.isdecimal() or int(label) == int(last) + 1


def _anchor(items: Sequence[Line | Table], label: str, anchor: str) -> None:
    """Of several places the likeliest is taken, as the ² of m² or 10² may be a footnote's twin."""
    places: list[tuple[int, Line | Table, int, int, re.Match[str]]] = []
    for item in items:
        rows = (
            [[item.text]]
            if isinstance(item, Line)
            else [[cell.text for cell in row] for row in item.rows]
        )
        places += [
            (_likeness(match), item, y, x, match)
            for y, row in enumerate(rows)
            for x, text in enumerate(row)
            for match in MARK.finditer(text)
            if _plain(match[0]) == label
        ]
    best = max((place[0] for place in places), default=0)
    likeliest = [place for place in places if place[0] == best]
    if not places or (best < 2 and len(likeliest) > 1 and label.isdecimal()):
        return
    _, item, y, x, match = likeliest[0]
    text = match.string[: match.start()] + anchor + match.string[match.end() :]
    if isinstance(item, Line):
        item.text = text
    else:
        item.rows[y][x] = item.rows[y][x]._replace(text=text)


def _likeness(mark: re.Match[str]) -> int:
    before = mark.string[: mark.start()]
    if mark[0].isdigit() and re.search(r"(?:\b(?:[kcdm]m|ft|mi|[^\W\d])|(?<![\d.,])10)$", before):
        return 0
    return 1 if before[-1].isdigit() else 2
