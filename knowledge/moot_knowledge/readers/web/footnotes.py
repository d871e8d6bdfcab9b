"""Finds the note that each mark in a page or a book points to."""

import posixpath
import re
from collections.abc import Mapping
from urllib.parse import unquote

from lxml.html import HtmlElement

from moot_knowledge.readers.web.page import BLOCKS

# How word processors, Markdown and e-books name them. Wikipedia's `cite_note` is a reference.
NOTE = re.compile(r"(?<!cite_)note|\bfn|_fn|ftn|_edn|footn", re.IGNORECASE)
SIGN = re.compile(r"\W*(?:\w{1,3}|[ivxl]+)?\W*")


def roles(element: HtmlElement) -> str:
    """Its classes and roles. An e-book may give its `type` any prefix."""
    return " ".join(v for k, v in element.items() if k in ("class", "role") or k.endswith(":type"))


def is_mark(element: HtmlElement) -> bool:
    """A raised link, to a note or to a reference."""
    if element.tag == "sup":
        return element.find(".//a[@href]") is not None
    if element.tag != "a":
        return False
    raised = len(element) == 1 and element[0].tag == "sup" and not (element.text or "").strip()
    return raised or bool(re.search("noteref|fnanchor|footnote-?(ref|anc)", roles(element)))


def take(pages: Mapping[str, HtmlElement]) -> dict[HtmlElement, HtmlElement]:
    """Each link's note, which is taken out of its page, so that it is read once."""
    places = {
        (name, element.get("id") or element.get("name")): element
        for name, page in pages.items()
        for element in page.xpath("//body//*[@id or self::a[@name]]")
    }
    notes: dict[HtmlElement, HtmlElement] = {}
    taken: set[HtmlElement] = set()
    for name, page in pages.items():
        for link in page.xpath("//a[contains(@href, '#')]"):
            file, _, key = unquote(link.get("href")).partition("#")
            file = (
                posixpath.normpath(posixpath.join(posixpath.dirname(name), file)) if file else name
            )
            target = places.get((file, key))
            if target is None or taken.intersection(link.iterancestors()):
                continue
            if (note := _note(link, key, target)) is not None:
                notes[link] = note
                taken.add(note)
    for link, note in notes.items():
        if note.getparent() is not None:
            _unlabel(note, link.text_content().strip("[]() "))
            note.drop_tree()
    return notes


def _note(link: HtmlElement, key: str, target: HtmlElement) -> HtmlElement | None:
    note = next(each for each in (target, *target.iterancestors()) if each.tag in BLOCKS)
    named = NOTE.search(f"{key} {roles(link)} {roles(note)}")
    if (
        not named
        or not SIGN.fullmatch(link.text_content())
        or note.tag not in ("li", "p", "div", "aside", "dd")
    ):
        return None
    if not _is_set_off(link):
        return None
    # A note's link back to its mark looks the same, but the mark has text before it.
    if _has_text_before(target, note):
        return None
    return None if note in link.iterancestors() or note.find(".//cite") is not None else note


def _is_set_off(link: HtmlElement) -> bool:
    """A figure in a sentence may link to a note too, and must stay."""
    if is_mark(link) or link.xpath("ancestor::sup") or not link.text_content()[:1].isalnum():
        return True
    return bool(re.search(r"[^\s\d$€£(]\Z", link.xpath("string(preceding::text()[1])")))


def _has_text_before(target: HtmlElement, note: HtmlElement) -> bool:
    for each in (target, *target.iterancestors()):
        if each is note:
            break
        parent = each.getparent()
        before = (f"{s.text_content()}{s.tail or ''}" for s in each.itersiblings(preceding=True))
        if not SIGN.fullmatch("".join(before) + ((parent is not None and parent.text) or "")):
            return True
    return False


def _unlabel(note: HtmlElement, label: str) -> None:
    """Drops the note's number and its link back."""
    for link in note.xpath(".//a[contains(@href, '#')]"):
        if SIGN.fullmatch(link.text_content()):
            link.drop_tree()
    for text in note.xpath("(.//text()[normalize-space()])[1]"):
        rest = re.sub(rf"^\W*{re.escape(label)}(?:[.)\]]+(?!\d)|\s*$)|^\s*[.\]]\s", "", text)
        setattr(text.getparent(), "tail" if text.is_tail else "text", rest)
