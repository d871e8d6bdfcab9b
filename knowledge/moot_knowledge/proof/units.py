"""Units and currencies, under their English, German and Chinese names, which come from CLDR."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from typing import Literal, NamedTuple
from unicodedata import normalize

from babel.numbers import get_currency_name, get_currency_symbol
from babel.units import format_unit

from moot_knowledge.language.detection import LATIN


class Unit(NamedTuple):
    dimension: str
    size: float = 1  # in the dimension's base unit
    currencies: frozenset[str] = frozenset()  # those that it may be: "$" is any dollar

    def fits(self, other: "Unit") -> bool:
        shared = self.currencies & other.currencies or not self.currencies
        return self.dimension == other.dimension and bool(shared)


PLAIN = Unit("")
PERCENT = Unit("share")
POINTS = Unit("points")
TIMES = Unit("times")
DAY, YEAR = Unit("duration"), Unit("duration", 365.25)

LOCALES = ("en", "en_GB", "de", "zh")
LENGTHS: tuple[Literal["long", "short"], ...] = ("long", "short")
# By CLDR's names, which it gives without sizes. Scales of temperature do not convert by a factor.
SIZES: dict[str, dict[str, float]] = {
    "mass": {"microgram": 1e-6, "milligram": 1e-3, "gram": 1, "kilogram": 1e3, "tonne": 1e6}
    | {"ounce": 28.35, "pound": 453.6},
    "length": {"nanometer": 1e-9, "micrometer": 1e-6, "millimeter": 1e-3, "centimeter": 0.01}
    | {"meter": 1, "kilometer": 1e3, "inch": 0.0254, "foot": 0.3048, "mile": 1609.3},
    "area": {"square-meter": 1, "hectare": 1e4, "square-kilometer": 1e6, "acre": 4046.9}
    | {"square-foot": 0.0929, "square-mile": 2.59e6},
    "volume": {"milliliter": 1e-3, "liter": 1, "cubic-meter": 1e3, "gallon": 3.785, "barrel": 159},
    "duration": {"millisecond": 1 / 864e5, "second": 1 / 86400, "minute": 1 / 1440, "hour": 1 / 24}
    | {"day": 1, "week": 7, "month": YEAR.size / 12, "year": YEAR.size, "decade": 10 * YEAR.size},
    "energy": {"kilojoule": 1 / 3600, "kilocalorie": 1 / 860.4, "kilowatt-hour": 1},
    "power": {"watt": 1, "kilowatt": 1e3, "megawatt": 1e6, "gigawatt": 1e9},
    "digital": {"kilobyte": 1e3, "megabyte": 1e6, "gigabyte": 1e9, "terabyte": 1e12},
    "speed": {"kilometer-per-hour": 1, "mile-per-hour": 1.6093},
    "frequency": {"hertz": 1, "kilohertz": 1e3, "megahertz": 1e6, "gigahertz": 1e9},
    "pressure": {"kilopascal": 1, "megapascal": 1e3, "bar": 100, "millimeter-ofhg": 0.1333},
    "electric": {"volt": 1},
}
DOLLARS = "USD AUD CAD NZD SGD HKD"
CURRENCIES = f"{DOLLARS} EUR GBP JPY CNY CHF INR KRW BRL MXN RUB SEK NOK DKK PLN ZAR"


def _money(codes: str, size: float = 1) -> Unit:
    return Unit("money", size, frozenset(codes.split()))


# What people write and CLDR lacks.
OTHERS = {
    "%|percent|per cent|per-cent|pct|Prozent|prozentig|prozentige|prozentigen|v. H.": PERCENT,
    "‰|per mille|Promille": Unit("share", 0.1),
    "成": Unit("share", 10),
    "percentage point|percentage-point|percent point|% point|%-Punkt|pp|ppt|Prozentpunkt"
    "|个百分点|百分点|point|Punkt": POINTS,
    "basis point|bp|bps|Basispunkt|个基点": Unit("points", 0.01),
    "point|Punkt|pound|times|mal": PLAIN,
    "times|fold|x|×|mal|fach|fache|fachen|倍": TIMES,
    "°C|° C|degree|Grad|摄氏度|度": Unit("Celsius"),
    "°F|° F|degree|degrees Fahrenheit|Grad Fahrenheit|华氏度": Unit("Fahrenheit"),
    "degrees Celsius|Grad Celsius": Unit("Celsius"),
    "mcg|ug": Unit("mass", 1e-6),
    "kilo|公斤": Unit("mass", 1e3),
    # "MT" is a metric ton to some writers and a megatonne to others.
    "ton|metric tonne|吨|mt|MT": Unit("mass", 1e6),
    "kt|kilotonne": Unit("mass", 1e9),
    "Mt|MT|MMT|MMt|mmt|megatonne|megaton": Unit("mass", 1e12),
    "Gt|GT|gigatonne|gigaton": Unit("mass", 1e15),
    "千米": Unit("length", 1e3),
    "度|千瓦时": Unit("energy"),
    "MWh|megawatt hour|megawatt-hour|Megawattstunde|兆瓦时": Unit("energy", 1e3),
    "GWh|gigawatt hour|gigawatt-hour|Gigawattstunde": Unit("energy", 1e6),
    "TWh|terawatt hour|terawatt-hour|Terawattstunde": Unit("energy", 1e9),
    "h|个小时": Unit("duration", 1 / 24),
    "mo|mos": Unit("duration", YEAR.size / 12),
    "s": Unit("duration", 1 / 86400),
    "岁|jährig|jährige|jährigen": YEAR,
    "$|dollar": _money(DOLLARS),
    "US $|U.S. dollar|美金": _money("USD"),
    "pound|Pfund|pounds sterling": _money("GBP"),
    "¥": _money("JPY CNY"),
    "元|yuan|RMB|renminbi": _money("CNY"),
    "yen": _money("JPY"),
    "franc|Franken": _money("CHF"),
    "rupee|Rs": _money("INR"),
    "cent|ct|¢|美分|欧分": _money(f"{DOLLARS} EUR", 0.01),
    "pence|p|便士": _money("GBP", 0.01),
}
# CLDR's short names that are more often something else.
MISLEADING = {"in", "in.", "J", "dec", "dec.", "ac", "Sek", "¥", "$", "″", "′", "R"}
SYMBOL = 3  # letters. Up to here case matters: "mW" is not "MW"


def _key(name: str) -> str:
    return name if len(name) <= SYMBOL else name.lower()


def _from_cldr() -> Iterator[tuple[str, Unit]]:
    for dimension, sizes in SIZES.items():
        for name, locale, length, count in product(sizes, LOCALES, LENGTHS, (1, 2)):
            written = format_unit(count, f"{dimension}-{name}", length, locale=locale)
            yield written.replace(str(count), "", 1), Unit(dimension, sizes[name])
    for code, locale in product(CURRENCIES.split(), LOCALES):
        names = (get_currency_name(code, count, locale) for count in (1, 2))
        yield from ((n, _money(code)) for n in (code, get_currency_symbol(code, locale), *names))


@cache
def _table() -> dict[str, tuple[Unit, ...]]:
    named = [(normalize("NFKC", name).strip().rstrip("."), unit) for name, unit in _from_cldr()]
    named = [(name, unit) for name, unit in named if name not in MISLEADING]
    named += [(name, unit) for names, unit in OTHERS.items() for name in names.split("|")]
    table: dict[str, dict[Unit, None]] = defaultdict(dict)
    for name, unit in named:
        inflected = re.search("[a-z]$", name) and (len(name) > SYMBOL or name == "ton")
        for ending in ("", "s", "n", "e", "en") if inflected else ("",):
            table[_key(name + ending)][unit] = None
    return {name: tuple(units) for name, units in table.items()}


def alternatives(names: Iterable[str]) -> str:
    """A pattern for any of `names`, the longest first. A word must end where its name does."""
    ends = rf"(?:(?<![{LATIN}])|(?![{LATIN}\d]))"
    ordered = sorted(names, key=len, reverse=True)
    words = "|".join(re.escape(name) for name in ordered if len(name) > SYMBOL)
    symbols = "|".join(re.escape(name) for name in ordered if len(name) <= SYMBOL)
    return f"(?:(?i:{words})|{symbols}){ends}"


@cache
def pattern(money: bool = False) -> str:
    table = _table()
    return alternatives(name for name in table if not money or table[name][0].currencies)


def called(name: str) -> tuple[Unit, ...]:
    """All that a match of `pattern` may mean."""
    return _table().get(_key(name), ())
