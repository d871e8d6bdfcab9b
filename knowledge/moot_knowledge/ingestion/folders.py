"""Finds a folder's files, and reads the documents in each with their metadata."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from moot_graph.errors import BadInput, one_line
from moot_knowledge import readers
from moot_knowledge.ingestion import metadata, sources_csv
from moot_knowledge.language.detection import language_of
from moot_knowledge.readers.blocks import Block
from moot_knowledge.readers.content import BadRecord, Content, Mark
from moot_knowledge.readers.file_text import Unreadable, read_bytes

MAX_FILES = 100_000
MAX_TITLE_CHARACTERS = 400
# What a corpus is tested with. As evidence, each claim would prove itself.
QUESTIONS = re.compile(r"(claims|queries)(?![a-z]).*\.(jsonl|ndjson)", re.IGNORECASE)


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

    @cached_property
    def version(self) -> str:
        """Covers the metadata too: a corrected date changes what a quote means."""
        said = (self.text, self.marks, [b.speaker for b in self.blocks or () if b.speaker])
        about = (self.title, self.publisher, self.date, self.url, self.scope, self.tier)
        return hashlib.sha256(json.dumps([said, about]).encode()).hexdigest()[:16]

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


def find(path: Path) -> list[Path]:
    """The files at or under `path`, less hidden ones and `sources.csv`."""
    if not path.exists():
        raise BadInput(f"{path} does not exist. Name a folder of documents, or one file.")
    if not path.is_dir():
        return [path]
    found: list[Path] = []
    # A folder that is closed or only linked to is listed too, so that it gets its cause.
    closed: list[OSError] = []
    for folder, subfolders, names in os.walk(path, onerror=closed.append):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        links = [name for name in subfolders if Path(folder, name).is_symlink()]
        found += [
            Path(folder, name)
            for name in names + links
            if not name.startswith((".", "~$")) and name.casefold() != sources_csv.NAME
        ]
        if len(found) > MAX_FILES:
            raise BadInput(f"{path} holds over {MAX_FILES:,} files. Name a smaller folder.")
    found += [Path(error.filename) for error in closed]
    if not any(file.suffix.casefold() in readers.MODULES for file in found):
        raise BadInput(f"{path} holds no documents. moot reads {readers.FORMATS} files.")
    return sorted(found)


def storable(path: Path) -> str:
    # Under a C locale a name's bytes arrive as surrogates, which cannot be stored.
    return os.fsencode(path.as_posix()).decode(errors="replace")


def load(path: Path, named: bool = False) -> bytes:
    """The bytes of a file that moot reads. `named`: the user gave this file, not its folder."""
    if os.path.isdir(path):  # noqa: PTH112  (Path.is_dir raises where access is denied)
        raise Unreadable("it is a folder that is closed or only linked to. Ingest it by its name")
    if path.suffix.casefold() not in readers.MODULES:
        raise Unreadable(f"its format is not read. moot reads {readers.FORMATS} files")
    if not os.path.isfile(path):  # noqa: PTH113
        raise Unreadable("it cannot be opened: it is a broken link, or not an ordinary file")
    if QUESTIONS.fullmatch(path.name) and not named:
        raise Unreadable("by its name it lists claims, not documents. Rename it to have it read")
    return read_bytes(path)


def read(
    name: str, data: bytes, row: metadata.Fields, encoding: str | None = None
) -> Iterator[Document | BadRecord]:
    """The documents in the file `name`. Its `row` in `sources.csv` wins over its own metadata."""
    for content in readers.read(Path(name).suffix.casefold(), data, encoding):
        if isinstance(content, BadRecord):
            yield content
        elif content.line is None:
            yield _document(name, content, content.fields | row)
        else:
            try:  # the row speaks for the whole file, so a record knows better
                label = content.record or f"{name}:{content.line}"
                yield _document(label, content, row | content.fields)
            except Unreadable as error:
                yield BadRecord(content.line, str(error))


def _document(name: str, content: Content, given: metadata.Fields) -> Document:
    record = content.line is not None
    first = [content.text[b.start : b.end] for b in content.blocks[:5] if b.shape == "heading"]
    title = given.get("title") or next(iter(first), name if record else Path(name).stem)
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
    )
