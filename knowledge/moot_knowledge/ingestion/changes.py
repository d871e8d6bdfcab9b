"""Compares files with what a collection holds of them, and gives the versions that are new."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from moot_graph.errors import BadInput, one_line
from moot_graph.storage.store import Row
from moot_knowledge.ingestion import documents, duplicates, outline, urls, zips
from moot_knowledge.ingestion.batches import Version
from moot_knowledge.ingestion.documents import Document
from moot_knowledge.ingestion.files import ZIP, File, Intake, Loaded, Unreachable
from moot_knowledge.ingestion.lists import Listing, Lists
from moot_knowledge.ingestion.refusals import Refusals
from moot_knowledge.ingestion.sentences import Omitted, Sentence, sentences
from moot_knowledge.readers.content import BadRecord
from moot_knowledge.readers.file_text import Unreadable
from moot_knowledge.readers.progress import listener

# Raise it when readers or the splitter change: stored documents are then read again.
READING = 4
STORED_FIELDS = (
    *("path", "text", "title", "publisher", "date", "url", "tier"),
    *("version", "language", "note"),
)
NOTHING_TO_CITE = "it has no sentence that could be cited"
READING_SHARE = 0.7  # of the time for a file that is read page by page. The rest is embedding
Progress = Callable[[float], object]
Stored = Callable[[str], list[Sentence]]


@dataclass
class Ingested:
    """Counts are of documents: files, a ZIP's members, or the records of a JSON Lines file."""

    collection: str
    added: int = 0  # new or edited
    unchanged: int = 0
    removed: int = 0
    sentences: int = 0  # embedded in this run
    skipped: dict[str, str] = field(default_factory=dict)  # each file or record with its cause
    duplicates: dict[str, str] = field(default_factory=dict)  # each copy with its original
    warnings: list[str] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)  # reference lists and contents
    # For each document, its title, publisher and date as {"value": …, "from": …}.
    taken: dict[str, dict[str, dict[str, str]]] = field(default_factory=dict)

    def add(self, other: "Ingested") -> None:
        for name in ("added", "unchanged", "removed", "sentences"):
            setattr(self, name, getattr(self, name) + getattr(other, name))
        for name in ("skipped", "duplicates", "left_out", "taken"):
            getattr(self, name).update(getattr(other, name))
        self.warnings = list(dict.fromkeys([*self.warnings, *other.warnings]))


@dataclass(frozen=True)
class Split:
    document: Document
    sentences: list[Sentence]
    left_out: str | None

    @classmethod
    def of(cls, document: Document) -> "Split":
        omitted = Omitted()
        found = list(sentences(document, omitted))
        return cls(_noted(document, omitted.note), found, omitted.lists)

    @property
    def fault(self) -> str | None:
        notes = filter(None, (self.document.note, self.left_out and f"it has {self.left_out}"))
        return None if self.sentences else "; ".join([NOTHING_TO_CITE, *notes])


class Changes:
    def __init__(
        self,
        intake: Intake,
        held: Sequence[Row],
        stored: Stored,
        refusals: Refusals,
        report: Ingested,
        encoding: str | None,
    ) -> None:
        """`stored` gives the sentences that the collection holds of a version."""
        self._stored, self._report, self._encoding = stored, report, encoding
        self._lists, self._refusals = Lists(intake, encoding), refusals
        self._half_written = {row["id"]: row["stored"] for row in held if not row["current"]}
        self._current = {(row["file"], row["path"]): row for row in held if row["current"]}
        self._reread: set[str] = set()
        self._unreached: set[str] = set()
        self._stamped: dict[str, list[Row]] = defaultdict(list)
        for row in self._current.values():
            self._stamped[(row["stamp"] or "").partition(":")[0]].append(row)

    def versions(self, progress: Progress) -> Iterator[Version]:
        """`progress` is told the share of the files that is done."""
        return self._each(self._lists, progress, None)

    def gone(self, prune: bool) -> list[str]:
        """After the last file: the stored versions that no file accounted for.

        Unless `prune`, those of a file that is missing or unreadable stay.
        """
        left = [
            row["id"]
            for (file, _), row in self._current.items()
            if (prune or file in self._reread) and file not in self._unreached
        ]
        self._report.removed = len(left)
        return [*left, *self._half_written]

    def _each(
        self, lists: Lists, progress: Progress, spent: zips.Spent | None
    ) -> Iterator[Version]:
        self._report.skipped |= lists.skipped
        for done, file in enumerate(lists.files):
            within = partial(_part, progress, done / len(lists.files), 1 / len(lists.files))
            within(0)
            before = self._report.added + self._report.unchanged
            try:
                listing, loaded = lists.of(file), file.load()
                if loaded.suffix == ZIP:
                    yield from self._unpack(file, loaded, lists, within, spent or zips.Spent())
                else:
                    yield from self._read(file, loaded, listing, within)
                if self._report.added + self._report.unchanged == before:
                    raise Unreadable("nothing in it could be read")
                self._reread.add(file.place)
            except Unreadable as error:
                self._report.skipped[file.name] = str(error)
                if isinstance(error, Unreachable):
                    self._unreached.add(file.place)
        self._report.warnings += lists.warnings()

    def _unpack(
        self, file: File, loaded: Loaded, lists: Lists, progress: Progress, spent: zips.Spent
    ) -> Iterator[Version]:
        with zips.members(file, loaded, spent) as members:
            try:
                inner = lists.inside(file, members)
            except BadInput as error:  # its own sources.csv
                raise Unreachable(str(error).removesuffix(".")) from error
            yield from self._each(inner, progress, spent)

    def _read(
        self, file: File, loaded: Loaded, listing: Listing, progress: Progress
    ) -> Iterator[Version]:
        data, encoding = loaded.data, loaded.charset or self._encoding
        content = hashlib.sha256(data).hexdigest()
        stamp = _digest(file.place, file.name, content, listing.stamp, encoding)
        # A stamp counts the file's documents, so that one that is missing is noticed.
        if (held := self._stamped[stamp]) and held[0]["stamp"] == f"{stamp}:{len(held)}":
            for row in held:
                del self._current[file.place, row["path"]]
            self._report.unchanged += len(held)
            return
        if cause := self._refusals.cause(stamp):
            raise Unreadable(cause)
        if urls.are_all_of(loaded):
            raise Unreadable("it lists URLs, which are fetched only if you name this file itself")
        pages = _Pages(progress)
        read = pages.of(documents.read(file.name, data, listing, encoding, loaded.suffix))
        try:
            whole = yield from self._records(file, read, data.count(b"\n") + 1, progress)
            good = _citable(whole)
        except Unreadable as error:
            if pages.done == READING_SHARE:  # to its last page, so the cause is in the file
                self._refusals.met[stamp] = str(error)
            raise
        for n, split in enumerate(good):
            share = (1 - pages.done) / len(good)
            embedding = partial(_part, progress, pages.done + n * share, share)
            yield self._version(split, file.place, f"{stamp}:{len(good)}", embedding)

    def _records(
        self, file: File, read: Iterator[Document | BadRecord], lines: int, progress: Progress
    ) -> Generator[Version, None, list[Split]]:
        """Yields the file's records as they come, and returns its other documents."""
        bad: dict[str, list[int]] = defaultdict(list)
        whole: list[Split] = []
        records = 0
        for document in read:
            if isinstance(document, BadRecord):
                bad[document.cause].append(document.line)
            elif document.line is None:
                whole.append(Split.of(document))
            else:
                progress(min(document.line / lines, 1))
                records += 1
                if self._is_held(document, file.place):
                    continue
                if fault := (split := Split.of(document)).fault:
                    bad[fault].append(document.line)
                else:
                    yield self._version(split, file.place, None, lambda _: None)
        for cause, numbers in bad.items():
            self._report.skipped[f"{file.name}, {_lines(numbers)}"] = cause
        if not (whole or records or bad):
            raise Unreadable("it is empty")
        return whole

    def _is_held(self, record: Document, file: str) -> bool:
        held = self._current.get((file, record.path), {})
        if same := (held.get("version"), held.get("reading")) == (record.version, READING):
            del self._current[file, record.path]
            self._report.unchanged += 1
        return same

    def _version(self, split: Split, file: str, stamp: str | None, progress: Progress) -> Version:
        document, collection = split.document, self._report.collection
        key = _digest(collection, file, document.path, document.version)
        held = self._current.pop((file, document.path), None)
        more = {"left_out": split.left_out}
        # While its quotes are the same it keeps its id, and with that its vectors and anchors.
        if (
            held
            and held["version"] == document.version
            and (held["id"] == key or self._stored(held["id"]) == split.sentences)
        ):
            self._report.unchanged += 1
            node = node_of(document, held["id"], collection, file, stamp)
            return Version(node | more, (), held["stored"], None)
        stored = self._half_written.pop(key, 0)

        def rest() -> Iterator[Sentence]:
            for done, sentence in enumerate(split.sentences[stored:], stored):
                progress(done / len(split.sentences))
                yield sentence

        self._report.added += 1
        node = node_of(document, key, collection, file, stamp)
        return Version(node | more, rest(), stored, held["id"] if held else None)


class _Pages:
    """Passes on how far a reader has come within one file."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self.done = 0.0

    def of(self, read: Iterator[Document | BadRecord]) -> Iterator[Document | BadRecord]:
        while True:  # each step may run in another thread, with a context of its own
            token = listener.set(self._tell)
            try:
                found = next(read, None)
            finally:
                listener.reset(token)
            if found is None:
                return
            yield found

    def _tell(self, share: float) -> None:
        self.done = max(self.done, READING_SHARE * share)
        self._progress(self.done)


def node_of(document: Document, key: str, collection: str, file: str, stamp: str | None) -> Row:
    return {name: getattr(document, name) for name in STORED_FIELDS} | {
        "id": key,
        "collection": collection,
        "file": file,
        "stamp": stamp,
        "reading": READING,
        "scope": list(document.scope),
        "sketch": duplicates.sketch(document.prose),
        "outline": outline.packed(document),
        "paper": document.paper or None,
        "taken": json.dumps(dict(document.taken)) if document.taken else None,
    }


def _citable(whole: Sequence[Split]) -> list[Split]:
    """Those of a file's documents that have a sentence. The first names the others."""
    good = [split for split in whole if split.sentences]
    if whole and not good:
        raise Unreadable(whole[0].fault)
    if empty := [split.document.path for split in whole if not split.sentences]:
        note = f"there is no sentence to cite in {one_line(', '.join(empty))}"
        good[0] = replace(good[0], document=_noted(good[0].document, note))
    return good


def _noted(document: Document, note: str | None) -> Document:
    if not note:
        return document
    return replace(document, note="; ".join(filter(None, (document.note, note))))


def _part(progress: Progress, start: float, size: float, share: float) -> None:
    progress(start + size * share)


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps([READING, *parts]).encode()).hexdigest()[:20]


def _lines(numbers: Sequence[int], listed: int = 5) -> str:
    more = f" and {len(numbers) - listed:,} more" if len(numbers) > listed else ""
    return f"line{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:listed]))}{more}"
