"""All that code can read in a text: its figures, dates and words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from unicodedata import normalize

from babel.numbers import get_decimal_symbol

from moot_knowledge.language.detection import rough_language
from moot_knowledge.proof.dates import Date, dates
from moot_knowledge.proof.figures import Amount, Figure, figures, headings
from moot_knowledge.proof.names import Vocabulary
from moot_knowledge.proof.units import PLAIN

# A raised digit is a footnote's mark, unless it makes a square or a cube.
RAISED = re.compile("(?<!m)[⁰¹²³⁴-⁹]+")
UNSEEN = re.compile("[\u00ad\u200b-\u200d\ufeff*]")
DOTTED = re.compile(r"\b(?:[A-Z]\.){2,6}")
# Chinese lists numbers with a full-width comma, which is no decimal mark.
SPELLINGS = str.maketrans({"，": ", ", "‑": "-", "‐": "-", "½": " and a half"})
DECIMAL = re.compile(r"(?<![\d.,])(?:\d+([.,])\d\d?|0([.,])\d+)(?!\d|[.,]\d)")
# A mass may be joined to what it is of, whose subscript a PDF sets apart: "MMTCO 2 e".
OF_GAS = re.compile(r"(?<![A-Za-z])((?:MM|[MmGk])?[Ttg]) ?(CO|CH|SO|NO) ?([24])(?: ?(eq?)\b)?")
BLANK = "□"
SPACED = re.compile(r"(?<=\d) (?=\d{3})")


@dataclass(frozen=True)
class Facts:
    text: str  # in one spelling: no full-width digits, odd spaces or "U.S."
    language: str | None
    figures: tuple[Figure, ...]
    dates: tuple[Date, ...]

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.text)

    @property
    def words(self) -> str:
        """The text without its figures: "US$5" names no country."""
        return _without(self.text, self.figures)

    @cached_property
    def headings(self) -> frozenset[Amount]:
        return frozenset(headings(self.text))

    @cached_property
    def apart(self) -> tuple[Figure, ...]:
        """ "45 120" may be two cells of a row."""
        spaced = (figure.text for figure in self.figures if SPACED.search(figure.text))
        return tuple(figures(SPACED.sub("; ", "; ".join(spaced)), self.language, None))


@lru_cache(maxsize=512)
def read(text: str, language: str | None = None) -> Facts:
    """`language` is taken where the text is too short to show its own."""
    text = normalize("NFKC", UNSEEN.sub("", RAISED.sub(" ", text)).translate(SPELLINGS))
    text = DOTTED.sub(lambda match: match[0].replace(".", ""), re.sub(r"[^\S\n]+", " ", text))
    text = OF_GAS.sub(r"\1 \2\3\4", text)
    own = rough_language(text)
    found = tuple(dates(text))
    years = [
        Figure(str(date.year), date.start, date.end, (Amount(date.year, 1),), year=True)
        for date in found
        if date.sure and date.year
    ]
    counted = figures(_without(text, found), own or language, _decimal_mark(text, own or language))
    return Facts(text, own or language, (*counted, *years), found)


def _without(text: str, parts: Iterable[Figure | Date]) -> str:
    left = list(text)
    for part in parts:
        if part.sure:
            left[part.start : part.end] = BLANK * (part.end - part.start)
    return "".join(left)


def _decimal_mark(text: str, language: str | None) -> str | None:
    """The one that the text's clear figures use, or else its language's."""
    used = {short or small for short, small in DECIMAL.findall(text)}
    if len(used) == 1 and language != "en":
        return str(used.pop())
    # The small models take some English for French or Italian, but seldom for German.
    return get_decimal_symbol(language) if language in ("en", "de", "zh") else None


def under_headings(figure: Figure, given: frozenset[Amount], near: frozenset[Amount]) -> Figure:
    """A bare figure, also in each scale and unit that its table or its sentence gives."""
    if not figure.bare or figure.year:
        return figure
    scales = {1.0} | {one.value for one in given if one.unit == PLAIN and figure.scale == 1}
    # The ends of an interval leave out the unit: "5.1% (95% CI 2.1 to 8.3)".
    headed = given | near if figure.amounts[0].step < 1 else given
    more = [
        amount.scaled(scale * heading.value)._replace(unit=heading.unit)
        for amount in figure.amounts
        for heading in headed
        for scale in (scales if heading.value == 1 else [1])
    ]
    return replace(figure, amounts=(*figure.amounts, *more))
