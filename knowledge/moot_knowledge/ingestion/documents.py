"""The documents in a file, each with its metadata."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from urllib.parse import unquote

from moot_graph.errors import one_line
from moot_knowledge import readers
from moot_knowledge.ingestion import first_page, metadata
from moot_knowledge.ingestion.lists import Listing
from moot_knowledge.ingestion.metadata import Said
from moot_knowledge.language.detection import language_of
from moot_knowledge.readers.blocks import Block
from moot_knowledge.readers.content import BadRecord, Content, Mark
from moot_knowledge.readers.file_text import Unreadable

MAX_TITLE_CHARACTERS = 400
FIRST_PAGE, FRONT_MATTER, DECLARED = "its first page", "its front matter", "the file's metadata"
SHOWN = ("title", "publisher", "date")


@dataclass(frozen=True)
class Document:
    path: str  # under the ingested folder, or a record's id
    text: str
    title: str
    publisher: str | None = None
    date: str | None = None
    url: str | None = None
    scope: tuple[str, ...] = ()
    tier: int | None = None
    blocks: tuple[Block, ...] | None = None  # None: the text is Markdown, and shows its own
    marks: tuple[Mark, ...] = ()
    line: int | None = None  # of a record
    note: str | None = None
    paper: bool = False  # its publisher is a journal, whose papers are each a source of their own
    taken: tuple[tuple[str, str], ...] = ()  # where its title, publisher and date came from

    @cached_property
    def version(self) -> str:
        """Covers the metadata too: a corrected date changes what a quote means."""
        said = (self.text, self.marks, [b.speaker for b in self.blocks or () if b.speaker])
        about = (self.title, self.publisher, self.date, self.url, self.scope, self.tier)
        flags = ["paper"] * self.paper + ["ocr"] * any(b.ocr for b in self.blocks or ())
        return hashlib.sha256(json.dumps([said, about, *flags]).encode()).hexdigest()[:16]

    @cached_property
    def prose(self) -> str:
        """The text without its front matter and code."""
        if self.blocks is None:
            return self.text
        return "\n".join(self.text[block.start : block.end] for block in self.blocks)

    @cached_property
    def language(self) -> str:
        # From all through the text: an abstract may be in another.
        starts = range(0, len(self.prose), max(400, len(self.prose) // 10))
        return language_of("".join(self.prose[start : start + 400] for start in starts))


def read(
    name: str,
    data: bytes,
    listing: Listing | None = None,
    encoding: str | None = None,
    suffix: str | None = None,
) -> Iterator[Document | BadRecord]:
    """What a list says of a file wins over its own metadata, and that over its first page."""
    listing = listing or Listing()
    suffix = suffix or PurePosixPath(name).suffix.casefold()
    address = Said("", {"url": listing.url} if listing.url else {})
    own = FRONT_MATTER if readers.MODULES[suffix] == "plain" else DECLARED
    for content in readers.read(suffix, data, encoding):
        if isinstance(content, BadRecord):
            yield content
            continue
        declared = Said(own, content.fields)
        if content.line is not None:
            try:  # a list speaks for the whole file, so a record knows better
                label = content.record or f"{name}:{content.line}"
                yield _document(label, content, declared, listing.row, listing.of_archive, address)
            except Unreadable as error:
                yield BadRecord(content.line, str(error))
            continue
        page = first_page.read(content)
        entry = listing.entry(page.fields | content.fields, [*page.titles, _titled(content, name)])
        printed = Said(FIRST_PAGE, page.fields)
        if content.part:
            wider = (listing.row, listing.of_archive, address)
            yield _document(f"{name}/{content.part}", content, entry, declared, printed, *wider)
        else:
            said = (listing.row, listing.attached or entry, listing.of_archive, address, declared)
            # A blank in a row that the user typed may mean that no one knows.
            yield _document(name, content, *said, None if listing.row else printed)


def _titled(content: Content, name: str) -> str:
    """The title in a file's name. Reference managers write "Author - 2019 - Title"."""
    return re.sub(r"^.* - \d{4} - ", "", PurePosixPath(content.part or name).stem)


def _document(name: str, content: Content, *said: Said | None) -> Document:
    """The first of `said` that has a field gives it."""
    given: metadata.Fields = {}
    taken: dict[str, str] = {}
    paper = False
    for where, fields in filter(None, reversed(said)):
        if publisher := fields.get("journal") or fields.get("publisher"):
            fields, paper = fields | {"publisher": publisher}, "journal" in fields
        given |= fields
        taken |= dict.fromkeys(fields, where)
    record = content.line is not None
    first = [content.text[b.start : b.end] for b in content.blocks[:5] if b.shape == "heading"]
    stem = PurePosixPath(unquote(name) if "://" in name else name).stem
    title = given.get("title") or next(iter(first), name if record else stem)
    tags = (tag.strip(" .").casefold() for tag in re.split(r"[,;、]", given.get("scope", "")))
    return Document(
        path=name,
        text=content.text,
        title=title
        if len(title) <= MAX_TITLE_CHARACTERS
        else one_line(title, MAX_TITLE_CHARACTERS),
        publisher=given.get("publisher"),
        date=metadata.iso_date(given["date"]) if "date" in given else None,
        url=given.get("url"),
        scope=tuple(filter(None, tags)),
        tier=metadata.tier(given["tier"]) if "tier" in given else None,
        blocks=content.blocks,
        marks=content.marks,
        line=content.line,
        note=content.note,
        paper=paper,
        taken=() if record else tuple((key, taken[key]) for key in SHOWN if key in taken),
    )
