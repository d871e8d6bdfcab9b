"""What a quote cites or comes from: DOIs, arXiv identifiers, titles and links."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import unquote

from moot_graph.quote import Quote
from moot_knowledge.language.words import cue
from moot_knowledge.outside import arxiv

MAX_CITATIONS = 5
FRONT_CHARACTERS, OPENING_CHARACTERS = 5000, 600
# A short title is shared by many works, so it needs a date to confirm it.
TITLE_WORDS, UNDATED_TITLE_WORDS = 4, 6
MAX_TITLE_CHARACTERS = 300

# Markdown's "](" ends a link's text; angle brackets occur only in pairs, in old DOIs.
REST = r"(?:<[\w:.-]+>|(?!\]\()[^\s<>\"“”\u3000-\u303f\uff00-\uffef]){1,500}"
DOI = re.compile(rf"(?<![\w.])10\.\d{{4,9}}/{REST}")
LINK = re.compile(rf"https?://{REST}", re.IGNORECASE)
ARXIV = re.compile(rf"arxiv(?:: ?|\.org/(?:abs|pdf)/)({arxiv.IDENTIFIER})")
VIEW = re.compile(r"(?:/(?:full|abstract|e?pdf|html|meta)|(?:\.full)?\.pdf|\.full)$")
MARK = re.compile(r"\[\^?(\d{1,3}(?:, ?\d{1,3})*)\]")
OWN_LINE = re.compile(
    r"^\W{0,3}(?:doi\b|arxiv:|https?://(?:dx\.)?doi\.org/).*", re.IGNORECASE | re.MULTILINE
)
REFERENCES = re.compile(
    r"^[^\w\n]*(?:references|bibliography|works cited|sources|further reading"
    r"|literatur\w*|参考文献)[^\w\n]*$|^\[\^?\d+\]",
    re.IGNORECASE | re.MULTILINE,
)
NAMED_WORK = re.compile(
    r"\b(?:study|paper|article|report|review|preprint|(?:en)?titled),? [\"“]([^\"“”]+)[\"”]"
)
RETRACTION = cue(r"retracted|retraction|zurückgezogen\w*")
OWN_VOICE = cue(r"^but|^yet|however|in contrast|by contrast|contrary|unlike|we|our")


@dataclass(frozen=True)
class Citation:
    text: str  # a DOI, or else a title
    is_doi: bool = True
    relied_on: bool = True  # false where the quote only mentions the work
    year: int | None = None
    opening: str = ""  # it is the document itself if its title heads this text


def citations(quote: Quote, document: str, prose: int, own_title: bool = False) -> list[Citation]:
    """The works that `quote` cites or comes from. Its `document`'s sentences start at `prose`."""
    # To report a retraction, or to answer the sentence before, is not to rest on that work.
    rests = not RETRACTION.search(f"{quote.context} {quote.text}")
    cited = _cited(quote.text, document, rests)
    follows = rests and not cited and not OWN_VOICE.search(quote.text)
    found: dict[str, Citation] = {}
    own = [one for one in _own(quote, document, prose) if one.is_doi or own_title]
    for citation in (*own, *cited, *_cited(quote.context, document, follows)):
        if citation.text not in found or citation.relied_on:
            found[citation.text] = citation
    return list(found.values())


def links(quote: Quote) -> list[str]:
    found = LINK.findall(f"{quote.text} {quote.context} {quote.url or ''}")
    return list(dict.fromkeys(map(_trimmed, found)))


def dois(text: str) -> list[str]:
    """In lower case, which DOIs ignore. An arXiv identifier is given as its DOI."""

    def path(link: re.Match[str]) -> str:
        return VIEW.sub("", unquote(re.split(r"[?#]", _trimmed(link[0]))[0])) + " "

    text = LINK.sub(path, text).lower()
    found = [_trimmed(doi) for doi in DOI.findall(text)]
    found += [arxiv.DOI_PREFIX + identifier for identifier in ARXIV.findall(text)]
    return list(dict.fromkeys(found))


def _own(quote: Quote, document: str, prose: int) -> list[Citation]:
    front = REFERENCES.split(document[:FRONT_CHARACTERS], maxsplit=1)[0]
    if stated := dois(quote.url or "") or dois("\n".join(OWN_LINE.findall(front[:prose]))):
        return [Citation(stated[0])]
    # A DOI further down may be the first page's footer, or another work's.
    opening = front[:OPENING_CHARACTERS]
    found = [Citation(doi, relied_on=False, opening=opening) for doi in dois(front)[:1]]
    named = quote.title not in (quote.document, PurePosixPath(quote.document).stem)
    return [*found, *(_titled(quote.title, quote.year) if named else ())]


def _cited(sentence: str, document: str, relied_on: bool) -> list[Citation]:
    numbers = re.findall(r"\d+", " ".join(MARK.findall(sentence)))
    entries = [
        entry
        for n in numbers
        for entry in re.findall(rf"^\[\^?{n}\].*(?:\n(?!\[).+){{0,4}}", document, re.MULTILINE)[-1:]
    ]
    found = [Citation(doi, relied_on=relied_on) for doi in dois(" ".join([sentence, *entries]))]
    named = NAMED_WORK.findall(sentence)
    return found or [citation for title in named for citation in _titled(title, None, relied_on)]


def _titled(title: str, year: int | None, relied_on: bool = True) -> Iterator[Citation]:
    words = len(re.findall(r"[\u3400-\u9fff]{1,2}|[^\W_]+", title))
    if words >= (TITLE_WORDS if year else UNDATED_TITLE_WORDS):
        yield Citation(" ".join(title.split())[:MAX_TITLE_CHARACTERS], False, relied_on, year)


def _trimmed(text: str) -> str:
    """Less the sentence's own punctuation. Brackets that it opened itself stay."""
    while True:
        text = text.rstrip(".,;:!?'’*_`")
        if not any(text[-1] == b and text.count(b) > text.count(a) for a, b in ("()", "[]")):
            return text
        text = text[:-1]
