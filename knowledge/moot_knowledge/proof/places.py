"""The countries that a text names, in any of their forms, and the places that code knows."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from babel import Locale
from babel.core import get_global
from countryinfo import all_countries

from moot_knowledge.language.detection import HAN, LATIN

LOCALES = ("en", "de", "zh", "fr", "es", "it", "pt", "nl")
OTHER_NAMES = {
    "US": "US|USA|America|Amerika|amerikanisch|Amerikaner",
    "GB": "UK|Britain|Briton|Großbritannien|britisch|Brite",
    "CH": "schweizerisch",
    "CN": "PRC",
    "KR": "Korea|Korean|koreanisch",
    "AU": "澳洲",
    "NL": "Holland",
    "TR": "Turkey",
    "CZ": "Czech Republic",
    "EU": "EU|欧盟",
}
# Forms that show which country a source is about, though they are not its name.
HINTS = {
    "GB": "England|English|Scotland|Scottish|Wales|Welsh|Schottland|NHS|英格兰",
    "US": "Congress|Americans",
    "DE": "Bundesregierung|Bundestag|Bundesrepublik|bundesweit",
    "CN": "我国|中美|中欧|国务院",
    "EU": "Europe|European|Europa|europäisch",
}
WORD = re.compile(rf"[{LATIN}]+")
ENDING = re.compile(r"(?:e[mnrs]?|[ns])$")
LONGEST_NAME = 4  # words
# "发展中国家" are developing countries, and do not hold "中国".
RUNS_ON = re.compile("(?<=国)[家内际有民]")


class Place(NamedTuple):
    id: str  # a country's code, or the English name of a city or province
    country: str

    @property
    def is_country(self) -> bool:
        return self.id == self.country


class Mention(NamedTuple):
    text: str
    start: int
    places: frozenset[Place]


def _key(name: str) -> str:
    """ "US" is not "us"."""
    return name if name.isupper() and len(name) <= 3 else " ".join(re.split("[- ]", name.lower()))


def _names() -> Iterator[tuple[str, Place]]:
    english, german = Locale("en"), Locale("de")
    tongues = {name: german.languages.get(code) for code, name in english.languages.items()}
    for country in all_countries():
        about = country.info()
        if (code := about.get("ISO", {}).get("alpha2")) not in english.territories:
            continue
        names = [Locale(locale).territories[code] for locale in LOCALES]
        # German adjectives: Australien gives australisch, and "Dutch" the language's name.
        root = re.sub("(?:ien|en|[aeo])$", "", german.territories[code])
        names += [root + ending for ending in ("isch", "anisch", "ier", "er") if len(root) > 4]
        for demonym in re.split(", ?", about.get("demonym") or ""):
            names += [demonym, tongues.get(demonym)]
        yield from ((name, Place(code, code)) for name in names if name)
        parts = [about.get("capital"), *(about.get("provinces") or ())]
        yield from ((name, Place(name, code)) for name in parts if name and isinstance(name, str))
    for code, others in OTHER_NAMES.items():
        yield from ((name, Place(code, code)) for name in others.split("|"))
    yield from ((Locale(locale).territories["EU"], Place("EU", "EU")) for locale in LOCALES)
    for code, hints in HINTS.items():
        yield from ((name, Place("", code)) for name in hints.split("|"))
    for zone, code in get_global("zone_territories").items():
        city = zone.rpartition("/")[2].replace("_", " ")
        for locale in LOCALES[:3]:
            yield Locale(locale).time_zones.get(zone, {}).get("city", city), Place(city, code)


@cache
def _gazetteer() -> tuple[dict[str, frozenset[Place]], re.Pattern[str]]:
    named: dict[str, set[Place]] = defaultdict(set)
    for name, place in _names():
        named[_key(name)].add(place)
    chinese = sorted((name for name in named if re.match(f"[{HAN}]", name)), key=len, reverse=True)
    table = {name: frozenset(places) for name, places in named.items()}
    return table, re.compile("|".join(map(re.escape, chinese)))


def mentions(text: str, doubtful: bool = False) -> Iterator[Mention]:
    """The longest name at each place. `doubtful` adds those that may be part of another word."""
    table, chinese = _gazetteer()
    words = list(WORD.finditer(text))
    done = 0
    for n, first in enumerate(words):
        for last in reversed(words[n : n + LONGEST_NAME] if first.start() >= done else []):
            written = text[first.start() : last.end()]
            key = _key(written)
            if places := table.get(key) or (len(key) > 5 and table.get(ENDING.sub("", key))):
                yield Mention(written, first.start(), places)
                done = last.end()
                break
    for match in () if text.isascii() else chinese.finditer(text):
        if doubtful or not RUNS_ON.match(text, match.end()):
            yield Mention(match[0], match.start(), table[match[0]])
