"""Tells reference lists and tables of contents from prose, by the form of their entries.

A heading alone decides nothing: a section on the "Sources" of pollution is evidence.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

from moot_knowledge.readers.blocks import Block

Kind = Literal["references", "contents"]

HEADING = re.compile(
    r"[\W\d]*(?:(?:select(?:ed)? |list of |data |notes and )?(?:references?(?: list| cited)?"
    r"|bibliography|sources)|(?:works|literature) cited|further reading|(?:end|foot)?notes"
    r"|(?:weiterführende )?literatur(?:verzeichnis|hinweise)?|quellen(?:verzeichnis|angaben)?"
    r"|einzelnachweise|参考(?:文献|资料)"
    r"|(?P<contents>(?:table of )?contents|inhalt(?:sverzeichnis)?|目 ?录))\W*",
    re.IGNORECASE,
)
LONGEST_HEADING = 40
LONGEST_ENTRY = 700
REMARK_WORDS = 8
NUMBER = re.compile(r"\W{0,2}(?:\[\^?\d+\]:?|\d{1,3}[.)])\s+")
SURNAME = r"(?:(?:van|von|de|der) )*[A-ZÀ-Þ][\w'’-]+"
YEAR = r"(?:1[6-9]|20)\d\d[a-z]?"
# The starts that no sentence has: "Doe, J. (2020).", "Doe, J. & Roe, A. …" and "Doe J, Roe A. …".
AUTHORS = re.compile(
    rf"{SURNAME},? (?:[A-Z]\.[ -]?){{1,3}}(?:(?:,|&|and|und|et al).{{0,200}}?)?\({YEAR}\)[.,:]"
    rf"|{SURNAME}, (?:[A-Z]\.[ -]?){{1,3}}(?=[,&(:A-Z\d“\"]|and |et al).{{0,300}}?\b{YEAR}\b"
    rf"|{SURNAME} [A-Z]{{1,3}}(?:, {SURNAME} [A-Z]{{1,3}})*(?:, et al)?[.:] .{{0,400}}?"
    rf"\b{YEAR}(?: \w{{3}}(?: \d+)?)?[;,] ?\d+[(:]",
    re.DOTALL,
)
# A body as the author: "World Bank (2020). Title" or "World Bank. 2020. Title".
BODY_AND_YEAR = re.compile(
    rf"(?P<name>[^()]{{2,100}}?)(?:[.,]? ?\((?:{YEAR}|n\.d\.)[^()]{{0,15}}\)[.,:]?|\. {YEAR}\.)"
    r" \W?[A-ZÀ-Þ]"
)
# What a citation has and a sentence rarely does.
MARKS = re.compile(
    rf"^{SURNAME} [A-Z]{{1,3}}[,.:]? [A-Z].*\b{YEAR}\b|\b{YEAR}(?:[;,] ?\d+ ?[(:]| \d+ \d+ \d)"
    r"|\b\d+ ?\(\d+\)[:,] ?e?\d|\b10\.\d{4,9}/|\bIS[BS]N\b|\[[JMRDCN]\]|\[EB/OL\]"
    r"|^\W*(?:https?://|www\.)|^\[[^\]]+\]\(http\S+$|^(?:Ibid|Id|Ebd)\b"
    r"|[.,][”\"]? +(?:(?:Available (?:at|from|online)|Retrieved|Accessed|Abgerufen)\b|<?https?://|www\.)"
)
# After a title, where it appeared: "Annals of Waste, 12" or "London: Harbour Press, 2019".
IMPRINT = re.compile(
    r"(?:[.?!”\"*_] +|,[”\"] |。)(?!Sources?:|See |Quellen?:|\()(?P<after_stop>[^.。”\"]{2,90}"
    rf"(?:[,:(] ?\d[\d–-]*|\b{YEAR})\)?(?:, pp?\. ?[\d–-]+)?)[.。]?$"
    rf"|, (?P<after_comma>[A-ZÀ-Þ][^.”\"]{{2,90}}(?:, |\(){YEAR}\)?(?:, pp?\. ?[\d–-]+)?)\.?$"
)
SMALL_WORD = re.compile(
    r"\b(?!(?:of|the|and|for|on|de|der|für|und|pp?|vol|no|eds?|et|al|van|von)\b)[a-zäöü]\w*"
    r"|[\u3400-\u9fff]{9}"
)
STOPS = re.compile(r"[.!。！][\"”’')\]*_\d⁰¹²³⁴⁵⁶⁷⁸⁹]*$")


def kinds(text: str, blocks: Sequence[Block]) -> list[Kind | None]:
    """For each block, the kind of list that it is an entry of."""
    found: list[Kind | None] = []
    for opened, section in _sections(text, blocks):
        bodies = [text[block.start : block.end] for block in section]
        if opened == "contents":
            found += _contents(bodies)
        elif opened:
            found += _references(section, bodies)
        else:
            found += [
                "references" if _anywhere(*pair) else None
                for pair in zip(section, bodies, strict=True)
            ]
    return found


def is_remark(sentence: str, footnote: str) -> bool:
    """Whether a sentence in a footnote that names a source says something of its own."""
    if AUTHORS.match(footnote) or MARKS.search(sentence) or re.search('[“"„]', sentence):
        return False
    return len(SMALL_WORD.findall(sentence)) >= REMARK_WORDS


def _sections(text: str, blocks: Sequence[Block]) -> Iterator[tuple[Kind | None, list[Block]]]:
    """Runs of blocks, each with the kind of list that its heading announces."""
    opened: Kind | None = None
    level = 0
    run: list[Block] = []
    for block in blocks:
        short = block.end - block.start <= LONGEST_HEADING and not block.table
        named = HEADING.fullmatch(text, block.start, block.end) if short else None
        deeper = block.shape == "heading" and block.level > level > 0  # such as "Books"
        if named or (opened and block.shape in ("heading", "footnote") and not deeper):
            yield opened, run
            run, level = [], block.level
            opened = named and ("contents" if named["contents"] else "references")
            if named:
                yield None, [block]
                continue
        run.append(block)
    yield opened, run


def _anywhere(block: Block, body: str) -> bool:
    if block.shape in ("sentence", "heading", "row"):
        return False
    number = NUMBER.match(body)
    entry = body[number.end() :] if number else body
    if AUTHORS.match(entry):
        return True
    # A court numbers its paragraphs in brackets too, and a footnote may hold a finding.
    return (block.shape == "footnote" or bool(number and "[" in number[0])) and _is_entry(entry)


def _references(blocks: Sequence[Block], bodies: Sequence[str]) -> list[Kind | None]:
    prose = [block.shape in ("sentence", "heading", "row") for block in blocks]
    sure = [not kept and _is_entry(body) for kept, body in zip(prose, bodies, strict=True)]
    mostly = sure.count(True) >= sure.count(False)
    found: list[Kind | None] = []
    for entries, run in groupby(range(len(sure)), sure.__getitem__):
        places = list(run)
        # An entry that a page broke in two, or an odd one, lies among others.
        between = len(places) <= 2 and places[0] > 0 and places[-1] < len(sure) - 1
        for n in places:
            scrap = places[0] == n > 0 and not STOPS.search(bodies[n])
            odd = mostly and not prose[n] and len(bodies[n]) <= LONGEST_ENTRY
            listed = entries or (odd and (between or scrap or blocks[n].shape == "item"))
            found.append("references" if listed else None)
    return found


def _is_entry(body: str) -> bool:
    entry = " ".join(NUMBER.sub("", body, count=1).split() if NUMBER.match(body) else body.split())
    if len(entry) > LONGEST_ENTRY:  # many, run together
        years = len(re.findall(rf"\({YEAR}\)[.,:]|[.,] {YEAR}[.;]", entry))
        small = len(SMALL_WORD.findall(entry)) / (entry.count(" ") + 1)
        return max(years, len(MARKS.findall(entry))) * 350 >= len(entry) and small < 0.5
    if AUTHORS.match(entry) or MARKS.search(entry):
        return True
    # These two are names and numbers, with no verb between them.
    short = len(entry) <= LONGEST_ENTRY // 2
    ends = (BODY_AND_YEAR.match(entry), short and IMPRINT.search(entry))
    return any(found and not SMALL_WORD.search(found[found.lastindex or 0]) for found in ends)


def _contents(bodies: Sequence[str]) -> list[Kind | None]:
    """It ends at the first sentence, as one in plain text has no heading to end it."""
    end = next((n for n, body in enumerate(bodies) if _is_sentence(body)), len(bodies))
    return ["contents" if n < end else None for n in range(len(bodies))]


def _is_sentence(body: str) -> bool:
    numbered = re.search(r"(?:\.{3,}|\. \. \.|…|\t|\]\(#)", body)
    stops = STOPS.search(body) and not body[-1].isdigit()
    return not numbered and bool(stops or re.search(r"[a-z]{3}\. [A-Z]\w* [a-z]|。", body))
