"""Numbers compared as numbers: "nine per cent" is "9%", and "1.6 million" is "1,600,000"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from math import isclose

from moot_knowledge.language.kinds import YEAR

SMALL = re.findall(
    r"\w+",
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen",
)
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
WORDS = {word: n for n, word in enumerate(SMALL)} | {w: 10 * n for n, w in enumerate(TENS, 2)}
SCALES = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
SCALES |= {"k": 1e3, "m": 1e6, "bn": 1e9}
# Each unit's dimension, and its size in that dimension's base unit.
UNITS = {
    r"%|per ?cent\b": ("percent", 1),
    r"percentage points?\b": ("points", 1),
    r"(?:kg|kilograms?)\b": ("mass", 1),
    r"(?:metric tons?|tonnes?|tons?)\b": ("mass", 1000),
    r"(?:metres?|meters?)\b": ("length", 1),
    r"(?:km|kilometres?|kilometers?)\b": ("length", 1000),
    r"months?\b": ("time", 1),
    r"years?\b": ("time", 12),
    r"decades?\b": ("time", 120),
}
FRACTIONS = {"half": 50, "halved": 50, "a quarter": 25, "doubled": 100, "tripled": 200}
NUMBER = re.compile(
    rf"(?P<fraction>\b(?:{'|'.join(FRACTIONS)})\b)"
    rf"|(?:(?P<digits>\d+(?:,\d{{3}})*(?:\.\d+)?)"
    rf"|\b(?P<words>(?:{'|'.join(TENS)})[- ](?:{'|'.join(SMALL[1:10])})|{'|'.join(WORDS)})\b)"
    rf"(?:(?: (?=\w{{3}}))?(?P<scale>{'|'.join(SCALES)})\b)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Number:
    text: str
    value: float
    dimension: str | None = None
    factor: float = 1

    def equals(self, other: "Number") -> bool:
        if self.dimension and other.dimension:
            same = self.dimension == other.dimension
            return same and isclose(self.value * self.factor, other.value * other.factor)
        percent = "percent" in (self.dimension, other.dimension)
        return not percent and isclose(self.value, other.value)


def numbers(text: str) -> Iterator[Number]:
    for match in NUMBER.finditer(text):
        if match["fraction"]:
            yield Number(match[0], FRACTIONS[match[0].lower()], "percent")
            continue
        if match["digits"]:
            value = float(match["digits"].replace(",", ""))
        else:
            value = sum(WORDS[word] for word in re.findall(r"\w+", match["words"].lower()))
        value *= SCALES.get((match["scale"] or "").lower(), 1)
        # The low end of a range, "2-25%", takes its unit from the high end.
        after = re.sub(r"^(?:[-–]| to | and )[\d.]+", "", text[match.end() : match.end() + 40])
        unit = next((u for name, u in UNITS.items() if re.match(f"[- ]?(?:{name})", after)), ())
        if unit or match[0].lower() != "one":  # bare, it is as often a pronoun
            yield Number(match[0], value, *unit)


def ungrounded(claim: str, cited: str, metadata: str = "") -> list[str]:
    """The numbers of `claim` that are in neither text, and are no percentage of two cited ones."""
    given = list(numbers(cited))
    known = [*given, *numbers(metadata)]
    return [
        number.text
        for number in numbers(claim)
        if not any(map(number.equals, known)) and not _recomputed(number, given)
    ]


def _recomputed(number: Number, given: list[Number]) -> bool:
    if number.dimension != "percent":
        return False
    places = len(number.text.partition(".")[2])
    amounts = [n for n in given if n.value and not YEAR.fullmatch(n.text)]
    return any(
        round(100 * share, places) == number.value
        for a, b in permutations(amounts, 2)
        if a.dimension == b.dimension != "percent"
        for share in (a.value / b.value, abs(a.value - b.value) / b.value)
    )
