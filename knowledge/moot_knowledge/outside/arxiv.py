"""arXiv: preprints by identifier, or by words of a quote."""

import re
from datetime import date
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from moot_knowledge.language.words import FUNCTION_WORDS, names, stem, stems
from moot_knowledge.outside.options import Outside
from moot_knowledge.outside.service import Reply, Service, Unavailable, endpoint
from moot_knowledge.outside.work import Work

GAP = 3.0
PER_PAGE = 100
REQUIRED_WORDS, OPTIONAL_WORDS = 2, 4
DOI_PREFIX = "10.48550/arxiv."
IDENTIFIER = r"\d{4}\.\d{4,5}|[a-z-]+/\d{7}"
SPACES = {
    "": "http://www.w3.org/2005/Atom",
    "arxiv": "http://arxiv.org/schemas/atom",
    "search": "http://a9.com/-/spec/opensearch/1.1/",
}
WITHDRAWN = re.compile(r"^withdrawn\b|\b(?:paper|article|submission) (?:has been|is) withdrawn")


class Arxiv:
    name = "arXiv"

    def __init__(self, options: Outside) -> None:
        self._options = options
        types = ("application/atom+xml", "application/xml")
        self._service = Service(options, types=types, busy=(406, 429))  # it throttles with both

    async def by_doi(self, doi: str) -> Work | None:
        found = re.fullmatch(rf"{re.escape(DOI_PREFIX)}({IDENTIFIER})", doi)
        works = (await self._query(id_list=found[1]))[0] if found else []
        return works[0] if works else None

    async def search(self, text: str, question: str) -> list[Work]:
        most, found = self._options.max_works, list[Work]()
        query = query_for(text, question)
        while query and len(found) < most:
            size = min(most - len(found), PER_PAGE)
            works, total = await self._query(search_query=query, start=len(found), max_results=size)
            found += works
            if not works or len(found) >= total:
                break
        return found[:most]

    async def _query(self, **params: str | int) -> tuple[list[Work], int]:
        url = endpoint(self._options.arxiv_url, "query", params)
        return await self._service.get(url, _feed, GAP)


def query_for(text: str, question: str) -> str:
    """Common words of `text`: those in the question too are required, else the longest.

    Lower-case letters cannot be query syntax, and names, links and figures stay at home.
    """
    private = " ".join(names(text)).lower().split()
    bare = re.sub(r"\S*[/@\d]\S*", " ", text)
    # A capital at a sentence's start may be a name's, unless the word is also written without.
    common = stems(" ".join(re.findall(r"\b[a-z]+\b", f"{bare} {question}")))
    found = re.findall(r"\b[a-z]{3,30}\b", bare.lower())
    words = dict.fromkeys(word for word in found if stem(word) in common)
    asked = stems(question)
    ranked = sorted(
        (word for word in words if word not in FUNCTION_WORDS and word not in private),
        key=lambda word: (stem(word) not in asked, -len(word)),
    )
    terms = [f"all:{word}" for word in ranked[: REQUIRED_WORDS + OPTIONAL_WORDS]]
    either = " OR ".join(terms[REQUIRED_WORDS:])
    return " AND ".join([*terms[:REQUIRED_WORDS], f"({either})"]) if either else ""


def _feed(reply: Reply) -> tuple[list[Work], int]:
    feed = fromstring(reply.body)
    works = [_work(entry) for entry in feed.iterfind("entry", SPACES)]
    return works, int(feed.findtext("search:totalResults", "", SPACES))


def _work(entry: Element) -> Work:
    def text(name: str) -> str:
        return " ".join(entry.findtext(name, "", SPACES).split())

    found = re.search(rf"/abs/({IDENTIFIER})(?:v\d+)?$", text("id"))
    if found is None:  # an error comes as a feed with one entry
        raise Unavailable("answered with an error")
    return Work(
        service=Arxiv.name,
        id=found[1],
        url=text("id"),
        doi=DOI_PREFIX + found[1],
        title=text("title"),
        abstract=text("summary"),
        venue="arXiv (preprint)",
        # The abstract is the latest version's.
        date=date.fromisoformat(text("updated")[:10]).isoformat(),
        flag="withdrawn" if WITHDRAWN.search(text("arxiv:comment").lower()) else None,
    )
