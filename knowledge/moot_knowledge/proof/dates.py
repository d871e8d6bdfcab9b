"""Dates that name a month, in words or in digits. A year alone is a figure."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

from babel.dates import get_month_names

from moot_knowledge.language.detection import LATIN

LOCALES = ("en", "en_GB", "de", "de_AT", "fr", "es", "it", "pt", "nl")
WIDTHS: tuple[Literal["wide", "abbreviated"], ...] = ("wide", "abbreviated")
HAN_MONTHS = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二"]
YEAR = r"(?P<year>(?:1[5-9]|2[01])\d\d)(?![\d%]|[.,]\d)"
DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])(?![\d%]|[.,]\d{1,3}\b)(?:st|nd|rd|th)?"
MONTH = r"(?P<month>1[0-2]|0?[1-9])"
# Alone, "May" and "August" are months only after such a word.
DATED = re.compile(r"(?i)\b(?:in|since|until|from|by|of|im|seit|bis|ab|early|late|last|mid)[- ]$")


class Date(NamedTuple):
    text: str
    start: int
    end: int
    year: int | None
    month: int
    day: int | None
    sure: bool = True

    def within(self, other: "Date") -> bool:
        """Whether it says no more than `other`. Where that has no year, any will do."""
        year = not (self.year and other.year) or self.year == other.year
        return year and self.month == other.month and self.day in (None, other.day)


@cache
def months() -> dict[str, int]:
    names = {name: n for n, name in enumerate(HAN_MONTHS, 1)}
    for locale, width in product(LOCALES, WIDTHS):
        if width == "wide" or locale[:2] in ("en", "de"):
            named = get_month_names(width, locale=locale)
            names |= {name.rstrip("."): n for n, name in named.items()}
    return names


@cache
def _forms() -> list[re.Pattern[str]]:
    """The fullest first."""
    words = "|".join(name for name in months() if name not in HAN_MONTHS)
    name = rf"(?<![{LATIN}])(?P<month>{words})(?![{LATIN}])"
    forms = (
        rf"(?P<year>\d{{4}})[-/]{MONTH}[-/]{DAY}",
        rf"(?P<day>\d\d?)(?P<mark>[./])(?P<month>\d\d?)(?P=mark){YEAR}",
        rf"(?:{YEAR} ?年 ?)?(?P<month>1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九]) ?月"
        rf"(?: ?{DAY} ?[日号])?",
        rf"{DAY}\.? (?:of |de )?{name}(?:\.?,? (?:de )?{YEAR})?",
        rf"{name}(?:\.? {DAY})?(?:\.?,? (?:of |de )?{YEAR})?",
        r"(?P<year>(?:19|20)\d\d)-(?P<month>0[1-9]|1[0-2])(?![\d-])",
    )
    return [re.compile(rf"(?<!\d)(?<!\d[.,]){form}") for form in forms]


def dates(text: str) -> Iterator[Date]:
    """Where digits can be read in two ways, both, at the same place."""
    for form in _forms():
        for match in form.finditer(text):
            yield from _readings(match, text)
        text = form.sub(lambda match: " " * len(match[0]), text)


def _readings(match: re.Match[str], text: str) -> Iterator[Date]:
    parts = match.groupdict()
    year, day = (int(parts[key]) if parts.get(key) else None for key in ("year", "day"))
    month = months().get(match["month"]) or int(match["month"])
    placed = "月" in match[0] or DATED.search(text, max(0, match.start() - 8), match.start())
    # "2011-12" is as often two years.
    sure = bool(day or year or placed) and not re.fullmatch(r"\d{4}-\d\d", match[0])
    yield Date(match[0], *match.span(), year, month, day, sure)
    if parts.get("mark") == "/" and day:
        yield Date(match[0], *match.span(), year, day, month)
