"""Who published a document and when, from its front matter or a `sources.csv`."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import Any

from dateutil import parser

from moot_graph.errors import BadInput
from moot_knowledge.text import Unreadable, clean, read_text

SOURCES = "sources.csv"
COLUMNS = {
    "file": ("file", "filename", "file name", "path", "document"),
    "title": ("title",),
    "publisher": ("publisher", "organisation", "organization", "author"),
    "date": ("date", "published", "year"),
    "url": ("url", "link"),
    "scope": ("scope", "scopes", "tags"),
    "tier": ("tier", "authority", "authority tier"),
}
TIERS = {"official": 1, "internal": 2, "informal": 3, "verbal": 3}
Fields = dict[str, str]


def fields(raw: Mapping[Any, Any]) -> Fields:
    """The filled-in fields of `raw` that moot knows, under their own names."""
    given = {
        str(key).strip().casefold(): ", ".join(map(str, value)) if type(value) is list else value
        for key, value in raw.items()
    }
    found = {}
    for name, spellings in COLUMNS.items():
        values = (clean(str(given.get(spelling) or "")).strip() for spelling in spellings)
        if value := next(filter(None, values), None):
            found[name] = value
    return found


def tier(text: str) -> int:
    """A source's authority, from 1, the highest."""
    if number := re.fullmatch(r"(?:tier ?)?([1-9])(?:[.,]0+)?", text, re.IGNORECASE):
        return int(number[1])
    if text.casefold() not in TIERS:
        raise Unreadable(f'"{text}" is not a tier. Write 1 to 9, official, internal or informal')
    return TIERS[text.casefold()]


def iso_date(text: str, day_first: bool | None = None) -> str:
    """`text` as YYYY, YYYY-MM or YYYY-MM-DD. Nothing is guessed or filled in."""
    if re.match(r"\d{4}", text):
        orders = {False}
    elif re.match(r"\d+\.\d+\.", text):
        orders = {True}  # dotted dates put the day first wherever they are written
    else:
        orders = {True, False} if day_first is None else {day_first}
    try:
        readings = {_read_date(text, order) for order in orders}
    except (ValueError, OverflowError):
        raise Unreadable(f'"{text}" is not a date. Write it as YYYY-MM-DD') from None
    if len(readings) > 1:
        either = " or ".join(sorted(readings))
        raise Unreadable(f'the date "{text}" could be {either}. Write it as YYYY-MM-DD')
    return readings.pop()


def _read_date(text: str, day_first: bool) -> str:
    # A part is in the text when two different defaults give the same value for it.
    one, other = (
        parser.parse(text, default=default, dayfirst=day_first, ignoretz=True)
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
    )
    if one.year != other.year:
        raise ValueError("no year")
    if one.year > datetime.now().year and str(one.year) not in text:
        one = one.replace(year=one.year - 100)  # a two-digit year is not in the future
    length = 4 if one.month != other.month else 7 if one.day != other.day else 10
    return one.date().isoformat()[:length]


def _day_first(dates: Iterable[str]) -> bool | None:
    """The order of day and month in a column, where its own values show it."""
    pairs = [match.groups() for text in dates if (match := re.match(r"(\d\d?)\D(\d\d?)\D", text))]
    orders = {int(a) > 12 for a, b in pairs if max(int(a), int(b)) > 12}
    return orders.pop() if len(orders) == 1 else None


def sources_for(folder: Path, encoding: str | None = None) -> dict[Path, Fields]:
    """The rows of a `sources.csv` beside or in `folder`, by `key()` of the file each names."""
    rows: dict[Path, Fields] = {}
    for place in (folder.parent, folder):
        for table in place.glob("*.[cC][sS][vV]"):
            if table.name.casefold() == SOURCES:
                for row in _read_table(table, encoding):
                    name = PurePosixPath(row.pop("file").replace("\\", "/"))
                    rows[key(place / name)] = rows[key(folder / name)] = row
    return rows


def key(path: Path) -> Path:
    return Path(str(path).casefold())


def _read_table(path: Path, encoding: str | None) -> list[Fields]:
    try:
        rows = _rows(read_text(path, encoding))
    except (Unreadable, csv.Error) as error:
        raise BadInput(f"{path}: {error}.") from error
    day_first = _day_first(row.get("date", "") for row in rows.values())
    for line, row in rows.items():
        if "date" in row:
            try:
                row["date"] = iso_date(row["date"], day_first)
            except Unreadable as error:
                raise BadInput(f"{path}, line {line}: {error}.") from error
    return list(rows.values())


def _rows(text: str) -> dict[int, Fields]:
    """Rows by line. The header is the first row with a file column, under any title rows."""
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        for header in reader:
            if len(header) > 1 and "file" in fields(dict.fromkeys(header, "x")):
                rows = ((reader.line_num, dict(zip(header, row, strict=False))) for row in reader)
                return {line: known for line, row in rows if "file" in (known := fields(row))}
    raise Unreadable("no header row names a `file` column. Add one, such as file,publisher,date")
