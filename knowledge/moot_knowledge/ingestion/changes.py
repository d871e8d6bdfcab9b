"""Compares files with what a collection holds of them, and gives the versions that are new."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from pathlib import Path

from moot_graph.storage.store import Row
from moot_knowledge.ingestion import duplicates, folders
from moot_knowledge.ingestion.batches import Version
from moot_knowledge.ingestion.folders import Document
from moot_knowledge.ingestion.sentences import Sentence, sentences
from moot_knowledge.ingestion.sources_csv import Sources
from moot_knowledge.readers.content import BadRecord
from moot_knowledge.readers.file_text import Unreadable

# Raise it when readers or the splitter change: stored documents are then read again.
READING = 3
STORED_FIELDS = (
    *("path", "text", "title", "publisher", "date", "url", "tier"),
    *("version", "language", "note"),
)
Progress = Callable[[float], object]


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
    def __init__(
        self,
        root: Path,
        files: Sequence[Path],
        held: Sequence[Row],
        report: Ingested,
        encoding: str | None,
    ) -> None:
        self._root, self._files, self._report, self._encoding = root, files, report, encoding
        self._folder = root if root.is_dir() else root.parent
        self._sources = Sources(self._folder, files, encoding)
        self._half_written = {row["id"]: row["stored"] for row in held if not row["current"]}
        self._current = {(row["file"], row["path"]): row["id"] for row in held if row["current"]}
        self._reread: set[str] = set()
        self._stamps = {row["id"]: row["stamp"] for row in held if row["stamp"]}

    def versions(self, progress: Progress) -> Iterator[Version]:
        """`progress` is told how many files are done, with the fraction of a long one."""

        def within(done: int, share: float) -> None:
            progress(done + share)

        for done, file in enumerate(self._files):
            progress(done)
            name = folders.storable(file.relative_to(self._folder))
            try:
                yield from self._read(file, name, partial(within, done))
            except Unreadable as error:
                self._report.skipped[name] = str(error)
        if self._root == self._folder:
            self._report.warnings += self._sources.warnings()

    def gone(self, prune: bool) -> list[str]:
        """After the last file: the stored versions that no file accounted for.

        Unless `prune`, those of a file that is missing or unreadable stay.
        """
        left = [key for (file, _), key in self._current.items() if prune or file in self._reread]
        self._report.removed = len(left)
        return [*left, *self._half_written]

    def _read(self, file: Path, name: str, progress: Progress) -> Iterator[Version]:
        place = folders.storable(file)
        row = self._sources.row(file)
        data = folders.load(file, named=file == self._root)
        stamp = _digest(hashlib.sha256(data).hexdigest(), row, self._encoding)
        if self._stamps.get(self._current.get((place, name))) == stamp:
            del self._current[place, name]
            self._report.unchanged += 1
            return
        lines = data.count(b"\n") + 1
        bad: dict[str, list[int]] = defaultdict(list)
        good = 0
        for document in folders.read(name, data, row, self._encoding):
            if isinstance(document, BadRecord):
                bad[document.cause].append(document.line)
            elif document.line is None:
                yield from self._version(document, place, stamp, progress)
                good += 1
            else:
                progress(min(document.line / lines, 1))
                try:
                    yield from self._version(document, place, None, lambda _: None)
                    good += 1
                except Unreadable as error:
                    bad[str(error)].append(document.line)
        if not good and not bad:
            raise Unreadable("it is empty")
        for cause, numbers in bad.items():
            self._report.skipped[f"{name}, {_lines(numbers)}"] = cause
        if good:
            self._reread.add(place)

    def _version(
        self, document: Document, file: str, stamp: str | None, progress: Progress
    ) -> Iterator[Version]:
        key = _digest(self._report.collection, file, document.path, document.version)
        if self._current.get((file, document.path)) == key:
            del self._current[file, document.path]
            self._report.unchanged += 1
            return
        found = sentences(document)
        if (first := next(found, None)) is None:
            raise Unreadable("it has no sentence that could be cited")
        node = node_of(document, key, self._report.collection, file, stamp)
        stored = self._half_written.pop(key, 0)

        def rest() -> Iterator[Sentence]:
            for sentence in islice(chain([first], found), stored, None):
                progress(sentence.start / len(document.text))
                yield sentence

        self._report.added += 1
        yield Version(node, rest(), stored, self._current.pop((file, document.path), None))


def node_of(document: Document, key: str, collection: str, file: str, stamp: str | None) -> Row:
    return {name: getattr(document, name) for name in STORED_FIELDS} | {
        "id": key,
        "collection": collection,
        "file": file,
        "stamp": stamp,
        "scope": list(document.scope),
        "sketch": duplicates.sketch(document.prose),
    }


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps([READING, *parts]).encode()).hexdigest()[:20]


def _lines(numbers: Sequence[int], listed: int = 5) -> str:
    more = f" and {len(numbers) - listed:,} more" if len(numbers) > listed else ""
    return f"line{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:listed]))}{more}"
