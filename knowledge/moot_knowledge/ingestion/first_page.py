"""The title, publisher and date that a document gives at its top. In doubt it gives none.

Only whole lines count, never a sentence: a date or a name in a sentence may be about anything.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from moot_knowledge.ingestion import metadata, reference_lists
from moot_knowledge.ingestion.metadata import DOI, Fields
from moot_knowledge.readers.content import Content
from moot_knowledge.readers.file_text import Unreadable

MAX_LINES, MAX_LINE = 60, 400
TITLE_LINES = 4
TOP_LINES = 12  # a line without a label counts only this near the top, and before any prose

MONTH = (
    r"(?:jan(?:uary?)?|feb(?:ruary?)?|mar(?:ch)?|märz|apr(?:il)?|ma[yi]|ju[nl][eiy]?|aug(?:ust)?"
    r"|sep(?:t|tember)?|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?)\.?"
)
DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
DATE = (
    rf"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day,? |den )?(?P<date>(?:{DAY} )?{MONTH},? \d{{4}}"
    rf"|{MONTH} {DAY},? \d{{4}}|\d{{4}}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{{4}}"
    r"|\d{4} ?年 ?\d\d? ?月(?: ?\d\d? ?日)?|(?:1[5-9]|20)\d\d(?:年)?)"
)
ALONE = re.compile(DATE, re.IGNORECASE)
BYLINE = re.compile(rf"(?P<name>.{{2,120}}?)(?:,| [|·•–—-]) {DATE}", re.IGNORECASE)
LABELLED_DATES = {
    "published": re.compile(
        r"(?:^|[|·•/;] )(?:(?:first )?published(?: online)?|publication date|date of (?:publication"
        r"|issue)|issued?(?: date)?|released?(?: date)?|posted|dated?|veröffentlicht|erschienen"
        rf"|datum|(?:发布|出版|发表)(?:日期|时间)|日期)(?: on| am| in)?:? ?{DATE}(?:$| [|·•/(])",
        re.IGNORECASE,
    ),
    "updated": re.compile(
        rf"^(?:(?:last )?(?:updated|revised)|stand)(?: on)?:? {DATE}$", re.IGNORECASE
    ),
}
LABELLED_PUBLISHER = re.compile(
    r"(?:(?:published|issued) by:? |herausgegeben vo[nm] |(?:publisher|herausgeber(?:in)?|发布单位"
    r"|发布机构|出版社): ?)(?:the |de[rm] )?(?P<name>[^,;]{2,120}?)(?:[,;].*)?\.?",
    re.IGNORECASE,
)
COPYRIGHT = re.compile(
    r"(?:copyright )?(?:©|\(c\)|copyright) ?(?P<date>\d{4}),? (?:by )?(?P<name>[^.,;]{2,120})",
    re.IGNORECASE,
)
# "Waste Studies 2019; 12: 33", "Waste Studies (2019) 12:33" or "Waste Studies 12 (2019) 33".
CITATION = re.compile(
    r"(?P<name>[^\d,;:()]{3,100}?)[.,]? (?:\d{1,4} (?=\())?\(?(?P<date>(?:19|20)\d\d)\)?"
    r"[;,]? ?\d+(?:\(\d+\))?(?:(?:[:–-]|, ) ?e?[\d–-]+)?\.?"
)
# A place or a writer before a date, and not a word that says what else happens on it.
DATELINE = re.compile(r"By .*|(?!Due|Deadline|Frist|Until|From|Since|\w+(?:ed|ive)$)\w+")
ABSTRACT = re.compile(r"abstract\b|摘 ?要", re.IGNORECASE)
BODY = re.compile(
    r"\b(?:institut(?:e|ion)?|universit(?:y|ät)|ministry|minister|president|council|service|office"
    r"|agency|bureau|department|commission|board|bank|association|federation|foundation|cent(?:re"
    r"|er)|society|authority|committee|organi[sz]ation|administration|government|treasury|union"
    r"|fund|corporation|press|ltd|inc|llc|plc|gmbh)\b(?= (?:of|for|on|für|the)\b|[.,]|$| \()"
    r"|\w(?:amt|ministerium|anstalt|verband|stiftung|agentur|institut)\b(?= für|$)"
    r"|^(?:universität|institut|stiftung) "
    r"|(?:部|局|研究院|研究所|大学|委员会|公司|协会|中心|银行)$",
    re.IGNORECASE,
)
JOINING = re.compile(r"of|the|and|for|[oi]n|de[rs]?|für|und|von|zu")
# A body after these is the audience or the subject.
ADDRESSED = re.compile(
    r"\b(?:to|at|before|with|about|für|an)\b(?: the| den| die| das)?$|\bfor(?: the)?$|:$"
    r"|^(?:report|review|audit|evaluation|history|future|role|meeting|minutes|letter|reform)\b",
    re.IGNORECASE,
)
NO_TITLE = re.compile(
    r"(?:table of )?contents|abstract|introduction|summary|draft|confidential|research|article"
    r"|(?:research|original|review) (?:article|paper|research)|open access|(?:press|media) release"
    r"|for immediate release|memo(?:randum)?|dear .*|(?:chapter|page) \w+|inhalt|目录",
    re.IGNORECASE,
)


class Line(NamedTuple):
    text: str
    heading: int  # its level, or 0


class Page(NamedTuple):
    fields: Fields
    titles: list[str]  # the lines, and runs of lines, that may be its title


def read(content: Content) -> Page:
    lines = list(_lines(content))
    top = lines[: next((n for n, line in enumerate(lines) if _is_prose(line)), len(lines))]
    top = top[:TOP_LINES]
    paged = any(mark.page for mark in content.marks[:2])
    # A printed page has its imprint at its foot too. Other text has no page to end the search.
    labelled = lines if paged else top
    texts = [line.text for line in lines]
    dois = {found.casefold() for line in labelled if not _is_prose(line) for found in _dois(line)}
    paper = any(map(ABSTRACT.match, texts))
    title = _title(top)
    said = _Said()
    for line in labelled:
        said.by_label(unicodedata.normalize("NFKC", line.text), paper)
    for n, line in enumerate(top):
        # In a cover's large type any line is a heading. Elsewhere a heading names a section.
        if line.text != title and (paged or not line.heading):
            said.by_place(line.text, top[n - 1].text if n else "", paper)
    if any(re.match("dear |sehr geehrte", text, re.IGNORECASE) for text in texts):
        said.names.pop("alone", None)  # it may be whom the letter is to
    found = {
        "title": title,
        "journal" if paper else "publisher": _one(said.names, "label", "byline", "alone", "right"),
        "date": _one(said.dates, "published", "byline", "alone", "updated", "right"),
        "doi": dois.pop() if len(dois) == 1 else None,
    }
    # A journal prints its own lines above a paper's title.
    starts = (n for n, line in enumerate(top) if paged or not n or line.text == title)
    starts = (n for n in starts if not (n and ADDRESSED.search(texts[n - 1])))
    titles = [" ".join(texts[n : n + more + 1]) for n in starts for more in range(TITLE_LINES)]
    return Page(metadata.fields(found), titles)


class _Said:
    """Names and dates, by how the page gives them."""

    def __init__(self) -> None:
        self.names: dict[str, set[str]] = defaultdict(set)
        self.dates: dict[str, set[str]] = defaultdict(set)

    def by_label(self, line: str, paper: bool) -> None:
        for how, pattern in LABELLED_DATES.items():
            if found := pattern.search(line):
                self._date(how, found["date"])
        if (found := LABELLED_PUBLISHER.fullmatch(line)) and _is_name(found["name"]):
            self.names["label"].add(found["name"])
        if found := COPYRIGHT.match(line):
            self._date("right", found["date"])
            if BODY.search(found["name"]):
                self.names["right"].add(found["name"])
        if paper and (found := CITATION.fullmatch(line)) and _is_name(found["name"]):
            self.names["byline"].add(found["name"])
            self._date("byline", found["date"])

    def by_place(self, line: str, above: str, paper: bool) -> None:
        if ADDRESSED.search(above) and not ADDRESSED.match(above):
            return
        if found := ALONE.fullmatch(line):
            if not found["date"].strip("年").isdigit():  # a year alone may be the one reported on
                self._date("alone", found["date"])
        elif (found := BYLINE.fullmatch(line)) and _is_name(name := found["name"]):
            if (paper and "," in above) or _is_body(name):
                self.names["byline"].add(name)
                self._date("byline", found["date"])
            elif DATELINE.fullmatch(name):
                self._date("alone", found["date"], exact=True)
        elif not paper and _is_name(line) and _is_body(line):  # a paper names its authors' own
            self.names["alone"].add(line)

    def _date(self, how: str, text: str, exact: bool = False) -> None:
        with suppress(Unreadable):
            day = metadata.iso_date(text)
            if day <= date.today().isoformat() and (len(day) == len("YYYY-MM-DD") or not exact):
                self.dates[how].add(day)


def _one(found: dict[str, set[str]], *order: str) -> str | None:
    """The surest kind that the page has, unless that disagrees with itself."""
    values = next((found[how] for how in order if found.get(how)), set())
    longest = max(values, key=len, default="")
    return longest if longest and all(map(longest.startswith, values)) else None


def _lines(content: Content) -> Iterator[Line]:
    first = next((mark.page for mark in content.marks[:2] if mark.page), None)
    later = (mark.offset for mark in content.marks if first and mark.page not in (None, first))
    end = next(later, len(content.text))
    for block in content.blocks[:MAX_LINES]:
        text = content.text[block.start : min(block.end, block.start + 5 * MAX_LINE)]
        if block.start >= end or reference_lists.HEADING.fullmatch(text):
            return
        if block.shape in ("heading", "paragraph") and not block.table:
            whole = Line(_bare(text), block.level)
            parts = [Line(_bare(part), block.level) for part in text.split("\n")]
            yield from [whole] if _is_prose(whole) else parts
        else:  # a list, a table or speech ends the top as prose does
            yield Line("…", 0)


def _bare(text: str) -> str:
    return " ".join(re.sub(r"\*+|^_+|_+$|\u200b", "", text.strip()).split())


def _dois(line: Line) -> list[str]:
    """Those that stand alone, and not in a note on another work."""
    own = re.match(r"\W*(?:doi\b|https?://|10\.)", line.text, re.IGNORECASE)
    return DOI.findall(line.text) if own or CITATION.match(line.text) else []


def _is_prose(line: Line) -> bool:
    text = line.text
    if line.heading or text == "…":
        return text == "…"
    if COPYRIGHT.match(text) or LABELLED_PUBLISHER.fullmatch(text):
        return False
    words = re.findall(r"\b[a-zäöü]\w*|[\u3400-\u9fff]{2}", text)
    ends = text.rstrip("\"”')").endswith((".", "!", "。", "！"))
    return len(text) > MAX_LINE or (ends and not all(map(JOINING.fullmatch, words)))


def _is_name(text: str) -> bool:
    text = re.sub(r" \(.*\)$", "", text)  # a remark on the name
    words = re.findall(r"[^\W\d_][\w'’.]*", text)
    capitals = all(not word[0].islower() or JOINING.fullmatch(word) for word in words)
    return 0 < len(words) <= 14 and capitals and not re.search(r"[:?!]|\d{3}", text)


def _is_body(name: str) -> bool:
    return bool(BODY.search(name)) and not ADDRESSED.match(name)


def _title(top: Sequence[Line]) -> str | None:
    """The highest heading at the top or, without one, a first line that looks like a title."""
    fit = [
        line
        for line in top
        if not NO_TITLE.fullmatch(line.text) and any(map(str.isalpha, line.text))
    ]
    if headings := [line for line in fit if line.heading and not ALONE.fullmatch(line.text)]:
        best = min(headings, key=lambda line: line.heading)
        return best.text if best in fit[:5] else None
    first = fit[0].text if fit and fit[0] in top[:2] else "."
    plain = not (ALONE.fullmatch(first) or (_is_name(first) and BYLINE.fullmatch(first)))
    spoken = re.match(r"[A-Z .]+: |\w+: [a-z]|(?:From|To|Date|Subject):", first)
    fits = first[-1] not in ".,;:!。，：" and not first[0].islower() and len(first) <= 200
    # A sentence that was wrapped goes on in the next line.
    goes_on = any(one.text == first and then.text[:1].islower() for one, then in pairwise(top))
    return first if plain and fits and not (spoken or goes_on) else None
