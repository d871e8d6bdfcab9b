"""The rows of `sources.csv` files, matched to the documents that they describe."""

import csv
import io
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from moot_graph.errors import BadInput, one_line
from moot_knowledge.ingestion import metadata
from moot_knowledge.ingestion.metadata import Fields
from moot_knowledge.readers.file_text import Unreadable, read_text

NAME = "sources.csv"


@dataclass(frozen=True)
class Table:
    path: Path
    rows: dict[str, tuple[int, Fields]]  # each with its line, by the file that it names
    day_first: bool | None


class Sources:
    """The tables beside `folder`, in it and below it. The one nearest to a file wins."""

    def __init__(self, folder: Path, files: Sequence[Path], encoding: str | None = None) -> None:
        self._folder = folder
        below = {place for file in files for place in file.parents if place.is_relative_to(folder)}
        self._tables = {
            place: _table(path, encoding)
            for place in sorted({folder.parent, folder, *below})
            for path in place.glob("*.[cC][sS][vV]")
            if path.name.casefold() == NAME
        }
        self._used: set[tuple[Path, str]] = set()

    def row(self, file: Path) -> Fields:
        for place in file.parents:
            if table := self._tables.get(place):
                names = (file.relative_to(place), file.relative_to(self._folder), file.name, file)
                for name in (_key(str(name)) for name in names):
                    if name in table.rows:
                        self._used.add((place, name))
                        return _checked(table, *table.rows[name])
        return {}

    def warnings(self) -> Iterator[str]:
        """After the last file: a mistyped name would cost a document its date, unnoticed."""
        used = {place for place, _ in self._used}
        for place, table in self._tables.items():
            lost = [
                row["file"]
                for name, (_, row) in table.rows.items()
                if (place, name) not in self._used and not (place / row["file"]).exists()
            ]
            if lost and (place in used or place.is_relative_to(self._folder)):
                names = one_line(", ".join(lost))
                yield f"{table.path.name} names files that are not there: {names}."


def _key(name: str) -> str:
    # macOS and spreadsheets compose an umlaut differently.
    return unicodedata.normalize("NFC", str(PurePosixPath(name.replace("\\", "/")))).casefold()


def _checked(table: Table, line: int, row: Fields) -> Fields:
    known = {name: value for name, value in row.items() if name != "file"}
    try:
        if "date" in known:
            known["date"] = metadata.iso_date(known["date"], table.day_first)
        if "tier" in known:
            known["tier"] = str(metadata.tier(known["tier"]))
    except Unreadable as error:
        raise Unreadable(f"{table.path.name}, line {line}: {error}") from error
    return known


def _table(path: Path, encoding: str | None) -> Table:
    try:
        rows = _rows(read_text(path, encoding))
    except (Unreadable, csv.Error) as error:
        # Going on without it would store every document again, undated.
        raise BadInput(f"{path}: {error}.") from error
    named = {_key(row["file"]): (line, row) for line, row in rows.items()}
    return Table(path, named, metadata.day_first(row.get("date", "") for row in rows.values()))


def _rows(text: str) -> dict[int, Fields]:
    """Rows by line. The header is the first row with a file column, under any title rows."""
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        for header in reader:
            known = metadata.fields(dict.fromkeys(header, "x"))
            if "file" in known and len(known) > 1:
                rows = ((reader.line_num, dict(zip(header, row, strict=False))) for row in reader)
                return {n: given for n, row in rows if "file" in (given := metadata.fields(row))}
    raise Unreadable("no header row names a `file` column. Add one, such as file,publisher,date")
