"""Text and Markdown, with front matter."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from moot_knowledge.readers import front_matter, markdown_tables
from moot_knowledge.readers.blocks import FRONT_MATTER, Block, blocks
from moot_knowledge.readers.content import (
    CUT,
    HIDDEN,
    MAX_CHARACTERS,
    STRUCK,
    TOO_LONG,
    Builder,
    Content,
    mended,
)
from moot_knowledge.readers.file_text import Unreadable, decode

IN_PARAGRAPH = r"(?:[^~\n]|~(?!~)|\n(?![ \t>]*\n))"
# Code comes first, so that nothing in it is taken for markup.
MARKUP = re.compile(
    r"^ *(```|~~~).*?(?:^ *\1|\Z)|(?=[`\\~<*_])(?:`[^`\n]+`|\\[~<]"
    rf"|(?P<struck>(?P<stress>[*_]{{1,3}}|)(?<!~)~~(?![\s~]){IN_PARAGRAPH}++(?<!\s)~~(?P=stress)"
    r"|(?<!\S)~[^\s~](?:[^~\n]{0,200}[^\s~])?~(?![\w~]))"
    r"|(?P<comment><!--.*?(?:-->|\Z))"
    r"|<(?P<end>/?)(?P<tag>[a-zA-Z]\w*+)(?P<settings>(?:\s[^<>]*+)?)>)",
    re.DOTALL | re.MULTILINE,
)
UNSEEN = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|\shidden(?:\s*=|\s*$|\s+\w+=)", re.IGNORECASE
)
PICTURE = re.compile(r"!\[[^\]\n]{0,500}\]\(")
NOTE_LABEL = re.compile(r"\[\^[^\]\s]{1,50}\]")


def read(data: bytes, encoding: str | None) -> Iterator[Content]:
    text = decode(data, encoding)
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(TOO_LONG)
    yield replace(structured(text), fields=front_matter.fields(text))


def structured(text: str) -> Content:
    """The file's own text less what is struck out, and after it each table row with its headers."""
    builder = Builder()
    text = shown(builder, text)
    builder.begin(text)
    placed = [(block.start, block) for block in _with_anchors(text, blocks(text))]
    covered: list[int] = []
    for start, end, rows in markdown_tables.written(builder, text):
        covered += [start, end]
        placed += ((start, row) for row in rows)
    for _ in PICTURE.finditer(text):
        builder.unread("picture")
    placed.sort(key=lambda pair: pair[0])
    kept = (b for _, b in placed if bisect_right(covered, b.start) % 2 == 0)
    content = builder.content()
    notes = (block for block in content.blocks if block.shape == "footnote")
    return replace(content, blocks=(*kept, *notes))


def shown(builder: Builder, text: str) -> str:
    """A quote is a stretch of the stored text, so what must not be quoted is cut from it."""
    text = builder.unstroked(text)
    if text.count("~") < 2 and "</" not in text and "<!--" not in text:
        return text
    pieces, at = [], 0
    for start, end, kind in sorted(_left_out(text)):
        if start >= at:
            builder.unread(kind)
            pieces.append(text[at:start])
        at = max(at, end)
    # A line that is cut whole must not end its paragraph.
    return mended(CUT.join([*pieces, text[at:]]).replace(f"\n{CUT}\n", "\n"))


def _left_out(text: str) -> Iterator[tuple[int, int, str]]:
    front = FRONT_MATTER.match(text)
    opened: dict[str, list[tuple[int, str | None]]] = {}
    for found in MARKUP.finditer(text, front.end() if front else 0):
        start, end = found.span()
        if found["struck"]:
            yield start, end, STRUCK
        elif found["comment"]:
            # One on lines of its own is in no sentence, and may stay.
            if text[start - 1 : start].strip("\n") or text[end : end + 1].strip("\n"):
                yield start, end, "comment"
        elif name := (found["tag"] or "").casefold():
            stack = opened.setdefault(name, [])
            if not found["end"]:
                struck = name in ("s", "del", "strike") or "line-through" in found["settings"]
                hidden = name in ("script", "style") or UNSEEN.search(found["settings"])
                # An HTML table's own reader deals with its rows and cells.
                kind = (
                    None if name in ("tr", "td", "th") else STRUCK if struck else hidden and HIDDEN
                )
                stack.append((start, kind or None))
            elif stack and (pair := stack.pop())[1]:
                yield pair[0], end, pair[1]


def _with_anchors(text: str, found: list[Block]) -> list[Block]:
    if "[^" not in text:
        return found
    marks: dict[str, int] = {}
    labels: dict[int, str] = {}  # by the start of their line
    for label in NOTE_LABEL.finditer(text):
        line = text.rfind("\n", max(label.start() - 5, 0), label.start()) + 1
        if text.startswith(":", label.end()) and not text[line : label.start()][:5].strip():
            labels[line] = label[0]
        else:
            marks.setdefault(label[0], label.start())
    return [
        block._replace(anchor=marks.get(labels.get(text.rfind("\n", 0, block.start) + 1, "")))
        if block.shape == "footnote"
        else block
        for block in found
    ]
