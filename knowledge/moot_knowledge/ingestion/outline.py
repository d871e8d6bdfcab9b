"""A document's structure, as offsets into its text: headings, paragraphs, tables and footnotes."""

import json
from collections.abc import Iterable
from typing import Literal, NamedTuple

from moot_knowledge.ingestion.documents import Document
from moot_knowledge.readers.blocks import Block, blocks

Kind = Literal["heading", "paragraph", "list", "table", "footnote"]
KINDS: dict[str, Kind] = {"heading": "heading", "item": "list", "footnote": "footnote"}
# No more than a blank line and a list's marker lies between two blocks that follow each other.
GAP = 16


class Part(NamedTuple):
    kind: Kind
    start: int
    end: int
    level: int = 0  # of a heading: 1 is the highest
    anchor: int | None = None  # of a footnote: the offset at which its mark stood
    caption: str = ""
    header: tuple[str, ...] = ()


def parts(text: str, found: Iterable[Block]) -> list[Part]:
    """In reading order. A list is one part with its lead-in, and a table one with its notes."""
    joined: list[Part] = []
    last: Block | None = None
    for block in found:
        kind = "table" if block.table else KINDS.get(block.shape, "paragraph")
        if last and 0 <= block.start - last.end <= GAP and _goes_on(text, last, block):
            joined[-1] = joined[-1]._replace(kind=kind, end=block.end)
        else:
            about = block.table[1:3] if block.table else ("", ())
            joined.append(Part(kind, block.start, block.end, block.level, block.anchor, *about))
        last = block
    return joined


def _goes_on(text: str, last: Block, block: Block) -> bool:
    if block.table or last.table:
        return block.table == last.table
    if block.shape == "item":
        return last.shape == "item" or (last.shape == "paragraph" and text[last.end - 1] in ":：")
    return block.shape == last.shape == "sentence"


def packed(document: Document) -> str:
    found = blocks(document.text) if document.blocks is None else document.blocks
    rows = (part if any(part[3:]) else part[:3] for part in parts(document.text, found))
    return json.dumps(list(rows), ensure_ascii=False, separators=(",", ":"))


def unpacked(stored: str) -> list[Part]:
    return [(part := Part(*row))._replace(header=tuple(part.header)) for row in json.loads(stored)]
