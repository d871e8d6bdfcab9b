"""Who published a document, when, for what scope and with what authority."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from dateutil import parser

from moot_graph.errors import one_line
from moot_knowledge.readers.file_text import Unreadable, clean

COLUMNS = {
    "file": ("file", "filename", "file name", "path", "document", "datei"),
    "title": ("title", "titel"),
    "publisher": ("publisher", "organisation", "organization", "herausgeber", "author", "autor"),
    "journal": ("journal", "zeitschrift"),
    "doi": ("doi",),
    "date": ("date", "published", "publication date", "datum", "year", "jahr"),
    "url": ("url", "link"),
    "scope": ("scope", "scopes", "scope tags", "tags"),
    "tier": ("tier", "authority", "authority tier"),
}
MAX_FIELD_CHARACTERS = 2000
NO_VALUE = frozenset(
    ("", "-", "–", "—", "?", "n/a", "#n/a", "nan", "n.d.", "null", "unknown", "undated")
)
GERMAN_MONTHS = (
    *("Januar Jänner", "Februar", "März Mär Mrz", "April", "Mai", "Juni", "Juli", "August"),
    *("September", "Oktober Okt", "November", "Dezember Dez"),
)
TIERS = {"official": 1, "internal": 2, "informal": 3, "verbal": 3}
DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"<>]*[^\s\"<>.,;)\]]")
Fields = dict[str, str]


class Said(NamedTuple):
    """Fields, with the name of the list or the part of the file that gives them."""

    where: str
    fields: Fields


class _Months(parser.parserinfo):
    MONTHS: Any = [  # noqa: RUF012  (dateutil's way to add names)
        (*english, *german.split())
        for english, german in zip(parser.parserinfo.MONTHS, GERMAN_MONTHS, strict=True)
    ]


DATES = parser.parser(_Months())


def fields(raw: Mapping[Any, Any]) -> Fields:
    """The filled-in fields of `raw` that moot knows, under their own names."""
    given = {" ".join(re.split(r"[\s_-]+", str(k).casefold())).strip(): v for k, v in raw.items()}
    if str(given.get("published")).casefold() in ("true", "false"):
        del given["published"]  # a site generator's switch
    found = {}
    for name, spellings in COLUMNS.items():
        values = (_text(given[spelling]) for spelling in spellings if spelling in given)
        if value := next(filter(None, values), None):
            if name in ("date", "tier", "scope"):  # as a Chinese keyboard types them
                value = unicodedata.normalize("NFKC", value)
            found[name] = value[:MAX_FIELD_CHARACTERS]
    return found


def _text(value: object) -> str:
    match value:
        case list():
            return ", ".join(filter(None, map(_text, value)))
        case {"name": name}:
            return _text(name)
        case str() | int() | float():
            text = " ".join(clean(str(value)).split())
            return "" if text.casefold() in NO_VALUE else text
    return ""


def name_key(name: str) -> str:
    """A file's name as lists are matched to it. macOS and Excel compose an umlaut differently."""
    return unicodedata.normalize("NFC", posixpath.normpath(name.replace("\\", "/"))).casefold()


def tier(text: str) -> int:
    """A source's authority, from 1, the highest."""
    if number := re.fullmatch(r"(?:tier ?)?([1-9])(?:[.,]0+)?", text, re.IGNORECASE):
        return int(number[1])
    if text.casefold() not in TIERS:
        raise Unreadable(f'"{text}" is not a tier. Write 1 to 9, official, internal or informal')
    return TIERS[text.casefold()]


def iso_date(text: str, day_first: bool | None = None) -> str:
    """`text` as YYYY, YYYY-MM or YYYY-MM-DD. Nothing is guessed or filled in."""
    if chinese := re.fullmatch(r"(\d{4}) ?年(?: ?(\d\d?) ?月(?: ?(\d\d?) ?日)?)?", text):
        text = "-".join(filter(None, chinese.groups()))
    if re.match(r"\d{4}", text):
        orders = {False}
    elif re.match(r"\d+\.\d+\.", text):
        orders = {True}  # dotted dates put the day first wherever they are written
    else:
        orders = {True, False} if day_first is None else {day_first}
    try:
        readings = {_read_date(text, order) for order in orders}
    except (ValueError, OverflowError):
        raise Unreadable(f'"{one_line(text, 60)}" is not a date. Write it as YYYY-MM-DD') from None
    if len(readings) > 1:
        either = " or ".join(sorted(readings))
        raise Unreadable(f'the date "{text}" could be {either}. Write it as YYYY-MM-DD')
    return readings.pop()


def _read_date(text: str, day_first: bool) -> str:
    # A part is in the text when two different defaults give the same value for it.
    one, other = (
        DATES.parse(text, default=default, dayfirst=day_first, ignoretz=True)
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
    )
    if one.year != other.year:
        raise ValueError("no year")
    if one.year > datetime.now().year and str(one.year) not in text:
        one = one.replace(year=one.year - 100)  # a two-digit year is not in the future
    length = 4 if one.month != other.month else 7 if one.day != other.day else 10
    return one.date().isoformat()[:length]


def day_first(dates: Iterable[str]) -> bool | None:
    """The order of day and month in a column, where its own values show it."""
    pairs = [match.groups() for text in dates if (match := re.match(r"(\d\d?)\D(\d\d?)\D", text))]
    orders = {int(a) > 12 for a, b in pairs if max(int(a), int(b)) > 12}
    return orders.pop() if len(orders) == 1 else None
