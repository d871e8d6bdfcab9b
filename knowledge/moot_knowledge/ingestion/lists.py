"""What the lists among the files say of each: `sources.csv`, and reference managers' exports."""

import posixpath
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from moot_graph.errors import BadInput, one_line
from moot_knowledge.ingestion import bibliographies, row_files, sources_csv
from moot_knowledge.ingestion.bibliographies import Bibliography
from moot_knowledge.ingestion.files import ZIP, File, Intake, OnDisk
from moot_knowledge.ingestion.metadata import Fields, Said
from moot_knowledge.ingestion.row_files import Names
from moot_knowledge.ingestion.sources_csv import Row
from moot_knowledge.readers.file_text import Unreadable

# The folder in a list's name, where it is not one of the intake's own.
ABOVE, EARLIER = "..", "//"


@dataclass(frozen=True)
class Listing:
    """All that the lists say of one file."""

    row: Said | None = None
    attached: Said | None = None  # the entry whose attachment it is
    of_archive: Said | None = None  # the row of the ZIP that it is in
    bibliographies: tuple[Bibliography, ...] = ()
    url: str | None = None  # that it was fetched from

    def entry(self, own: Fields, titles: Sequence[str]) -> Said | None:
        found = (one.describing(own, titles) for one in self.bibliographies)
        return next(filter(None, found), None)

    @property
    def stamp(self) -> object:
        """It changes when a list may say something else of the file."""
        return [self.row, self.attached, self.of_archive, [b.digest for b in self.bibliographies]]


class Lists:
    def __init__(self, intake: Intake, encoding: str | None) -> None:
        self._intake, self._encoding = intake, encoding
        self._names = Names(intake.files)
        self._rows: dict[str, Row] = {}
        self._attached: dict[str, Said] = {}
        self._bibliographies: list[Bibliography] = []
        self._tables: list[tuple[File, list[Row], list[str]]] = []
        self._of_archive: Said | None = None
        self._remarks: list[str] = []
        self.skipped: dict[str, str] = {}
        # The nearest to a file first, and among equals in the order given.
        for file in sorted(intake.lists, key=_distance):
            if sources_csv.is_one(file):
                self._add_table(file)
            else:
                self._add_bibliography(file)

    def of(self, file: File) -> Listing:
        row = self._rows.get(file.name)
        said = (row.checked() if row else None, self._attached.get(file.name), self._of_archive)
        return Listing(*said, tuple(self._bibliographies), file.url)

    def inside(self, archive: File, members: Sequence[File]) -> "Lists":
        """The lists for a ZIP's members: those among them, and then these."""
        own, files = apart(members)
        inner = Lists(Intake(archive.name, files, own, whole=True), self._encoding)
        listing = self.of(archive)
        if said := listing.row or listing.of_archive:
            shared = {k: v for k, v in said.fields.items() if k not in ("title", "doi")}
            inner._of_archive = said._replace(fields=shared)
        alone = sum(file.suffix == ZIP for file in self._intake.files) == 1
        for table, rows, lost in self._tables:
            # A row may leave out the ZIP's name only if it cannot mean a file elsewhere.
            left = [row for row in rows if alone or ZIP in row.path.casefold()]
            place = _subfolder(table)
            found = row_files.below(left, place, inner._names, None).rows
            inner._rows = found | inner._rows
            used = {row.path for row in found.values()}
            lost[:] = [path for path in lost if path not in used]
        for bibliography in self._bibliographies:
            inner._attach(bibliography)
        return inner

    @property
    def files(self) -> Sequence[File]:
        return self._intake.files

    def warnings(self) -> list[str]:
        """After the last file: a mistyped name would cost a document its date, unnoticed."""
        return self._remarks + [
            f"{_shown(table)} names files that are not there: {one_line(', '.join(lost))}."
            for table, _, lost in self._tables
            if lost and self._intake.whole and _place(table) != EARLIER
        ]

    def _add_table(self, file: File) -> None:
        try:
            rows = sources_csv.read(file, self._encoding)
        except Unreadable as error:
            # Going on without it would store every document again, undated.
            where = file.path if isinstance(file, OnDisk) else file.name
            raise BadInput(f"{where}: {error}.") from error
        folder = self._intake.folder
        if _place(file) == ABOVE and folder:
            found = row_files.beside(rows, self._names, folder)
        else:
            found = row_files.below(rows, _subfolder(file), self._names, folder)
        self._rows = found.rows | self._rows
        lost = set(found.lost)
        spare = [row for row in rows if row.path in lost]
        self._tables.append((file, spare, found.lost))
        if unclear := one_line(", ".join(found.unclear)):
            self._remarks.append(
                f"{_shown(file)} may mean other files by {unclear}, so those rows are not used. "
                "Write each file's path from the table's own folder."
            )

    def _add_bibliography(self, file: File) -> None:
        own = _place(file) not in (ABOVE, EARLIER)
        try:
            bibliography = bibliographies.read(file, self._encoding)
        except Unreadable as error:
            if own:
                self.skipped[file.name] = str(error)
            return
        if own and bibliography.note:
            self._remarks.append(f"In {file.name}, {bibliography.note}.")
        self._attach(replace(bibliography, beside=_place(file) == ABOVE))

    def _attach(self, bibliography: Bibliography) -> None:
        self._bibliographies.append(bibliography)
        self._attached = bibliography.attachments(self._names) | self._attached


def apart(files: Sequence[File]) -> tuple[list[File], list[File]]:
    """The lists, and the other files."""
    known = [sources_csv.is_one(file) or bibliographies.is_one(file) for file in files]
    pairs = list(zip(files, known, strict=True))
    return [file for file, listing in pairs if listing], [f for f, listing in pairs if not listing]


def is_list(path: Path) -> bool:
    return bool(apart([OnDisk(path.name, path.name, path)])[0])


def check(path: Path, encoding: str | None) -> None:
    """Refuses a list that cannot be read."""
    file = OnDisk(path.name, path.name, path)
    try:
        (sources_csv if sources_csv.is_one(file) else bibliographies).read(file, encoding)
    except Unreadable as error:
        raise BadInput(f"{path.name}: {error}.") from error


def _place(file: File) -> str:
    return posixpath.dirname(file.name)


def _subfolder(file: File) -> str:
    return "" if _place(file) in (ABOVE, EARLIER) else _place(file)


def _shown(file: File) -> str:
    return file.name.removeprefix(EARLIER)


def _distance(file: File) -> int:
    return 1 if _place(file) in (ABOVE, EARLIER) else -file.name.count("/")
