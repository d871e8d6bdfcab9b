"""Compares files with what a collection holds of them, and gives the versions that are new."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from moot_graph.store import Row
from moot_knowledge import documents, metadata
from moot_knowledge.batches import Version
from moot_knowledge.documents import Document
from moot_knowledge.readers.content import BadRecord
from moot_knowledge.sentences import sentences
from moot_knowledge.text import Unreadable

# Raise it when readers or the splitter change: stored documents are then read again.
READING = 1
STORED_FIELDS = ("path", "text", "title", "publisher", "date", "url", "tier", "version", "language")
NOTHING_CITABLE = "it has no sentence that could be cited"


@dataclass
class Ingested:
    """Counts are of documents: files, or the records of a JSON Lines file."""

    collection: str
    added: int = 0  # new or edited
    unchanged: int = 0
    removed: int = 0
    sentences: int = 0  # embedded in this run
    skipped: dict[str, str] = field(default_factory=dict)  # each file or record with its cause
    duplicates: dict[str, str] = field(default_factory=dict)  # each copy with its original
    warnings: list[str] = field(default_factory=list)


class Changes:
    def __init__(self, root: Path, held: Sequence[Row], report: Ingested, encoding: str | None):
        self._root, self._report, self._encoding = root, report, encoding
        self._folder = root if root.is_dir() else root.parent
        self._table = metadata.sources_for(self._folder, encoding)
        self._half_written = {row["id"]: row["stored"] for row in held if not row["current"]}
        self._current = {(row["file"], row["path"]): row["id"] for row in held if row["current"]}
        self._stamps = {row["id"]: row["stamp"] for row in held if row["stamp"]}

    def versions(self, file: Path) -> Iterator[Version]:
        name = documents.storable(file.relative_to(self._folder))
        try:
            yield from self._read(file, name)
        except Unreadable as error:
            self._report.skipped[name] = str(error)

    def gone(self) -> list[str]:
        """After the last file: the stored versions that no file accounted for."""
        self._report.removed = len(self._current)
        return [*self._current.values(), *self._half_written]

    def _read(self, file: Path, name: str) -> Iterator[Version]:
        place = documents.storable(file)
        data = documents.load(file, named=file == self._root)
        row = self._table.get(metadata.key(file), {})
        stamp = _digest(hashlib.sha256(data).hexdigest(), row, self._encoding)
        if self._stamps.get(self._current.get((place, name))) == stamp:
            del self._current[place, name]
            self._report.unchanged += 1
            return
        bad: dict[str, list[str]] = defaultdict(list)
        good = 0
        for document in documents.read(name, data, row, self._encoding):
            if isinstance(document, BadRecord):
                bad[document.cause].append(f"line {document.line}")
                continue
            try:
                yield from self._version(document, place, None if document.record else stamp)
                good += 1
            except Unreadable as error:
                if not document.record:
                    raise
                bad[str(error)].append(f"record {document.path}")
        if not good and not bad:
            raise Unreadable("it is empty")
        for cause, which in bad.items():
            self._report.skipped[f"{name}, {_some(which)}"] = cause

    def _version(self, document: Document, file: str, stamp: str | None) -> Iterator[Version]:
        key = _digest(self._report.collection, file, document.path, document.version)
        if self._current.get((file, document.path)) == key:
            del self._current[file, document.path]
            self._report.unchanged += 1
            return
        found = sentences(document)
        if (first := next(found, None)) is None:
            raise Unreadable(NOTHING_CITABLE)
        node = {name: getattr(document, name) for name in STORED_FIELDS} | {
            "id": key,
            "collection": self._report.collection,
            "file": file,
            "stamp": stamp,
            "scope": list(document.scope),
        }
        stored = self._half_written.pop(key, 0)
        rest = islice(chain([first], found), stored, None)
        self._report.added += 1
        yield Version(node, rest, stored, self._current.pop((file, document.path), None))


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps([READING, *parts]).encode()).hexdigest()[:20]


def _some(names: Sequence[str], listed: int = 5) -> str:
    more = f" and {len(names) - listed:,} more" if len(names) > listed else ""
    return ", ".join(names[:listed]) + more
