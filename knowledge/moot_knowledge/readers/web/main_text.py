"""Tells a page's own text from the menus, teasers and comments around it."""

import logging
import re
import warnings
from collections.abc import Sequence
from copy import deepcopy
from functools import cache

from lxml.html import HtmlElement

from moot_knowledge.readers.content import ANCHOR
from moot_knowledge.readers.flow import Grid, Paragraph, Part, text_of
from moot_knowledge.readers.web.styles import LOOK

# It warns of a proxy library, for downloads that we never make.
with warnings.catch_warnings(action="ignore"):
    import trafilatura

logging.getLogger("trafilatura").addHandler(logging.NullHandler())
WORD = re.compile(r"[\u3040-\u9fff]|[^\W_]+")
REGIONS = ("body", "main", "article", "aside", "header", "form")
UNSEEN = f"//*[@hidden or contains(@{LOOK}, 'removed') or contains(@{LOOK}, 'hidden')]"


def chosen(page: HtmlElement, parts: Sequence[Part]) -> list[bool]:
    """trafilatura only votes, since the text that it gives lacks dates, formulas and spans.

    What stands beside a paragraph that it chose is kept too, and so is each table among them.
    """
    known = _phrases(_extracted(page))
    voted = [_share(part, known) >= 0.5 for part in parts]
    origins = [part.origin for part, vote in zip(parts, voted, strict=True) if vote]
    if not origins:
        return [True] * len(parts)

    @cache
    def home(element: HtmlElement) -> HtmlElement:
        """The nearest element that the page's author set apart."""
        parent = element.getparent()
        named = element.tag in REGIONS or any(map(element.get, ("class", "id", "role")))
        return element if parent is None or (named and element.tag != "p") else home(parent)

    homes = {home(origin) for origin in origins}
    above = set(origins[-1].iterancestors())
    main = next((each for each in origins[0].iterancestors() if each in above), page)

    def beside(part: Part) -> bool:
        if isinstance(part, Grid) or part.style.caption or part.style.shape == "heading":
            outer = (
                each for each in part.origin.iterancestors() if each is main or each.tag == "aside"
            )
            if next(outer, None) is main:
                return True
        return home(part.origin) in homes and not _is_link(part)

    return [vote or beside(part) for part, vote in zip(parts, voted, strict=True)]


def _extracted(page: HtmlElement) -> str:
    shown = deepcopy(page)
    for element in shown.xpath(UNSEEN):
        element.drop_tree()
    found = trafilatura.bare_extraction(shown, include_comments=False)
    return (
        " ".join(found.body.itertext()) if isinstance(found, trafilatura.settings.Document) else ""
    )


def _phrases(text: str) -> set[tuple[str, ...]]:
    words = WORD.findall(ANCHOR.sub("", text))
    return set(zip(words, words[1:], words[2:], strict=False))


def _share(part: Part, known: set[tuple[str, ...]]) -> float:
    inner = (
        [part]
        if isinstance(part, Paragraph)
        else [p for r in part.rows for b in r for p in b.parts]
    )
    phrases = _phrases(text_of(inner))
    return len(phrases & known) / (len(phrases) or 1)


def _is_link(part: Part) -> bool:
    linked = "".join(link.text_content() for link in part.origin.iterfind("a"))
    return isinstance(part, Paragraph) and "".join(part.text.split()) in "".join(linked.split())
