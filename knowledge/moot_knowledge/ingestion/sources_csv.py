"""A `sources.csv`: a row for each file, with its title, publisher and date."""

import csv
import io
from dataclasses import dataclass
from pathlib import PurePosixPath

from moot_knowledge.ingestion import metadata
from moot_knowledge.ingestion.files import File
from moot_knowledge.ingestion.metadata import Fields, Said
from moot_knowledge.readers.file_text import Unreadable, decode

NAME = "sources.csv"


@dataclass(frozen=True)
class Row:
    table: str
    line: int
    fields: Fields
    day_first: bool | None

    @property
    def path(self) -> str:
        return self.fields["file"].replace("\\", "/")

    def checked(self) -> Said:
        known = {name: value for name, value in self.fields.items() if name != "file"}
        try:
            if "date" in known:
                known["date"] = metadata.iso_date(known["date"], self.day_first)
            if "tier" in known:
                known["tier"] = str(metadata.tier(known["tier"]))
        except Unreadable as error:
            raise Unreadable(f"{self.table}, line {self.line}: {error}") from error
        return Said(self.table, known)


def is_one(file: File) -> bool:
    return PurePosixPath(file.name).name.casefold() == NAME


def read(file: File, encoding: str | None) -> list[Row]:
    try:
        rows = _rows(decode(file.read(), encoding))
    except csv.Error as error:
        raise Unreadable(str(error)) from error
    day_first = metadata.day_first(row.get("date", "") for row in rows.values())
    return [Row(PurePosixPath(file.name).name, *row, day_first) for row in rows.items()]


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
