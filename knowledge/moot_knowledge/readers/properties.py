"""What a file declares about its own publication. What is plainly not meant is left out.

A file's author and creation time are never read: they tell who saved it and when.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from moot_knowledge.ingestion import metadata
from moot_knowledge.readers.file_text import Unreadable

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

NOBODY = re.compile(r"anonymous|unknown|unspecified|calibre", re.IGNORECASE)
NO_TITLE = re.compile(
    r"untitled( document)?|\(?anonymous\)?|(word )?document\d*|(powerpoint )?presentation\d*"
    r"|slide 1|microsoft \w+ - .*|.*\.(docx?|pdf|dvi|indd|pptx?|xlsx?|qxd|tex)",
    re.IGNORECASE,
)
# The names of `<meta>` tags, and of schema.org's fields, the most telling first.
TAGS = {
    "title": ("citation_title", "og:title", "headline", "dc.title", "dcterms.title"),
    "journal": ("citation_journal_title", "citation_conference_title"),
    "publisher": (
        *("citation_technical_report_institution", "citation_publisher", "dc.publisher"),
        *("dcterms.publisher", "publisher", "og:site_name"),
    ),
    "date": (
        *("citation_publication_date", "citation_date", "dc.date.issued", "dcterms.issued"),
        *("article:published_time", "datepublished", "pubdate", "dc.date", "dcterms.date", "date"),
    ),
    "url": ("canonical", "og:url"),
    "doi": ("citation_doi", "prism.doi"),
}


def fields(
    title: object, publisher: object = None, date: object = None, url: object = None
) -> metadata.Fields:
    found = metadata.fields({"title": title, "publisher": publisher, "url": url})
    if NOBODY.fullmatch(found.get("publisher", "").strip("()")):
        del found["publisher"]
    if NO_TITLE.fullmatch(found.get("title", "")):
        del found["title"]
    with suppress(Unreadable):  # the user did not type it, so it must not cost the document
        # E-book programs write the year 101 for "unknown".
        if date and (day := metadata.iso_date(str(date))) >= "1":
            found["date"] = day
    return found


def of_page(tree: "Element") -> metadata.Fields:
    """What a web page's markup says of the page itself."""
    said: dict[str, Any] = {}
    for name, value in _declared(tree):
        if value:
            said.setdefault(name.casefold(), value)
    found = {
        field: next((said[name] for name in names if name in said), None)
        for field, names in TAGS.items()
    }
    title = found["title"] or tree.findtext("head/title")
    paper = metadata.fields({"journal": found["journal"], "doi": found["doi"]})
    return fields(title, found["publisher"], found["date"], found["url"]) | paper


def _declared(tree: "Element") -> Iterator[tuple[str, Any]]:
    for tag in tree.iter("meta"):
        yield tag.get("name") or tag.get("property") or "", tag.get("content")
    for link in tree.iterfind(".//link[@rel='canonical']"):
        yield "canonical", link.get("href")
    for script in tree.iterfind(".//script[@type='application/ld+json']"):
        with suppress(ValueError, RecursionError):
            for thing in _things(json.loads(script.text or "", strict=False)):
                yield from ((k, thing.get(k)) for k in ("headline", "publisher", "datePublished"))
    # Comments and teasers of other articles carry these marks too, so they must all agree.
    marked = [
        *tree.iterfind(".//*[@itemprop='datePublished']"),
        *tree.iterfind(".//time[@pubdate]"),
    ]
    if len(days := {tag.get("datetime") or tag.get("content") for tag in marked}) == 1:
        yield "datePublished", days.pop()


def _things(data: Any) -> list[dict[str, Any]]:
    """The things at the top of JSON-LD. Those below are what the page cites or links to."""
    listed = data.get("@graph", [data]) if isinstance(data, dict) else data
    return [one for one in listed if isinstance(one, dict)] if isinstance(listed, list) else []
