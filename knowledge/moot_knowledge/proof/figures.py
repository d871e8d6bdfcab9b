"""The figures in a text: each number with its sign, scale, unit and currency."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, NamedTuple

from moot_knowledge.language.detection import LATIN
from moot_knowledge.language.words import cue
from moot_knowledge.proof import units
from moot_knowledge.proof.numerals import SCALES, Numeral, before, numerals
from moot_knowledge.proof.units import PERCENT, PLAIN, TIMES, Unit

Hedge = Literal["", "about", "over", "under"]


class Amount(NamedTuple):
    value: float  # never negative
    step: float  # the worth of its last digit
    unit: Unit = PLAIN

    def scaled(self, by: float) -> "Amount":
        return Amount(self.value * by, self.step * by, self.unit)


@dataclass(frozen=True)
class Figure:
    text: str
    start: int
    end: int
    amounts: tuple[Amount, ...]  # all that it may be, the likeliest first
    sign: int = 0  # none where it is the size of a change: "fell by 3%"
    hedge: Hedge = ""
    scale: float = 1
    period: float | None = None  # in days: "$9.90 a week"
    year: bool = False
    sure: bool = True  # that it is a figure. One in doubt can prove another, and needs no proof

    @property
    def bare(self) -> bool:
        return all(amount.unit == PLAIN for amount in self.amounts)


HEDGES: dict[Hedge, re.Pattern[str]] = {
    "over": re.compile(
        r"(?i)(?:\b(?:over|than|above|least|exceed\w*|über|als|mindestens|gut) "
        r"|[>≥] ?|超过?|逾|至少)$"
    ),
    "under": re.compile(
        r"(?i)(?:\b(?:under|(?:less|fewer|no more) than|below|up to|at most|within|unter"
        r"|weniger als|bis zu|höchstens) |[<≤] ?|不[到足]|低于)$"
    ),
    "about": re.compile(
        r"(?i)(?:\b(?:about|around|roughly|approximately|nearly|almost|some|close to|etwa|rund|fast"
        r"|knapp|ungefähr|nahezu|beinahe|circa|ca\.) (?:die |the )?|[~≈] ?|[约近])$"
    ),
}
PRECEDENCE: tuple[Hedge, ...] = ("under", "over", "about")  # "less than" also ends in "than"
HEDGE_AFTER = re.compile("左右|以上|[多余]| or so")
MINUS = re.compile(
    r"(?:(?<![^\s(\[=:;,/<>~\u3400-\u9fff])(?<![\d%] )[-–]|(?<![\d%])−|(?i:minus )|负)$"
)
# These two only tell "growth was 3%", which has a sign, from "the fall was 3%", which has none.
STATED = re.compile(
    r"(?:\b(?:is|are|was|were|of|at|to|from|betr[uä]gt?|war|bei|auf|von) |[=:] ?|[为是])$"
)
FALLING = cue(
    r"f[ae]ll\w*|drop\w*|de(?:clin|creas|ficit)\w*|reduc\w+|lo(?:w|s[est])\w*|less|fewer|cuts?"
    r"|shr[aiu]nk\w*|contract\w+|down|below|smaller|short\w+|negativ\w*|gap|s[aiu]nk\w*|gesunken"
    r"|\w*(?:rückgang|verlust|senkung|defizit)\w*|fiel\w*|weniger|niedriger|geringer|minus",
    "[降减跌少低亏缩]",
)
YEAR = re.compile(r"1[5-9]\d\d|2[01]\d\d")
RANGE = re.compile(r" ?[-–—~至到、] ?|,? (?:to|and|or|bis|und|oder|auf|vs\.?|versus|against) |, ")
AND_A_HALF = re.compile(" and a half|半")
# Digits that continue a word are part of a name: "CO2", "COVID-19".
NAMED = re.compile(rf"(?:[{LATIN}]|[A-Z]{{2}}-)$")
THE_TWO = re.compile(r"(?i)\b(?:the|these|those|its|their|die|den|diesen?) (?:two|zwei)$")
PER = r" ?(?:/|a |an |per |each |every |pro |je |im |am )"
LONG_SCALES = "|".join(sorted((name for name in SCALES if len(name) > 2), key=len, reverse=True))
HAN_SCALES = "万亿|[十百千][万亿]|[万萬亿億百]|千(?![克米瓦卡])"
SCALE = re.compile(
    rf"[多余]?(?:[- ]?(?i:({LONG_SCALES}))s?\b(?:(?<=Mio|Mrd|Tsd)\.)?| ?(bn|mn|tn)\b"
    rf"|([kKmMB])\b(?![/\d])| ?({HAN_SCALES}))"
)
COLUMN = r"(?:^|; )(?=[^:;]{1,20}: )"  # a row's cell may be headed by its unit alone
THOUSANDS = re.compile(r"['’(]000s?\b|\bT(?:EUR\b|€)")


class Patterns(NamedTuple):
    currency: re.Pattern[str]
    unit: re.Pattern[str]
    period: re.Pattern[str]
    heading: re.Pattern[str]


@cache
def _patterns() -> Patterns:
    unit, money = units.pattern(), units.pattern(money=True)
    scale = rf"(?i:{LONG_SCALES})s?\.?|{HAN_SCALES}"
    return Patterns(
        re.compile(rf"(?<![{LATIN}])((?=[^a-z\s]+ ?$|人民币){money}|[A-Z]{{3}}) ?([-−]?)$"),
        re.compile(rf"[多余]?[- ]?(?:(?:metric|more|fewer|extra|additional|US) )??({unit})"),
        re.compile(rf"(?: [a-z]{{2,20}}s| women| men| people| more| extra| less)??{PER}({unit})"),
        re.compile(
            rf"(?:[(\[] ?|\bin |[,:/] ?|{COLUMN}|(?<![\d ]) ?(?=[%$€£]))(?P<first>{money})? ?"
            rf"(?:(?P<scale>{scale}|(?<=[$€£])(?:m|bn|k))(?![{LATIN}]) ?(?:of )?)?"
            rf"(?P<unit>{unit})?(?(scale)|(?! ?\d))"
        ),
    )


def figures(text: str, language: str | None, decimal: str | None) -> list[Figure]:
    signed = not FALLING.search(text)
    found: list[Figure] = []
    for numeral in numerals(text, language, decimal):
        if found and numeral.start < found[-1].end:  # "million", read with the digits before it
            continue
        figure = _figure(text, numeral, signed)
        if found and RANGE.fullmatch(text, found[-1].end, figure.start):
            found[-1], figure = _range(found[-1], figure)
        found.append(figure)
    return found


def _figure(text: str, numeral: Numeral, signed: bool) -> Figure:
    written, patterns = text[numeral.start : numeral.end], _patterns()
    start, end = numeral.start, numeral.end
    amounts = [Amount(*value, numeral.unit) for value in numeral.values]
    named: tuple[Unit, ...] = ()
    currency = patterns.currency.search(before(text, start)[-8:])
    if currency and (named := tuple(u for u in units.called(currency[1]) if u.currencies)):
        start -= len(currency[0])
    if half := AND_A_HALF.match(text, end):
        amounts, end = [Amount(a.value + 0.5, 0.5, a.unit) for a in amounts], half.end()
    scale, metres = 1.0, []
    if numeral.unit == PLAIN:
        if scaled := SCALE.match(text, end):
            if scaled[0] == "m" and not named:
                metres = [a._replace(unit=units.called("m")[0]) for a in amounts]
            scale, end = SCALES[scaled[scaled.lastindex or 0].lower()], scaled.end()
        if (after := patterns.unit.match(text, end)) and (
            not named or any(unit.currencies for unit in units.called(after[1]))
        ):
            named, end = named or units.called(after[1]), after.end()
        amounts = [a.scaled(scale)._replace(unit=u) for a in amounts for u in named or [PLAIN]]
    year = bool(YEAR.fullmatch(text[start:end].rstrip("年s")) or _han_year(text[start:end]))
    if year:
        amounts, end = [amounts[0]._replace(unit=PLAIN)], numeral.end
    ahead = before(text, start)
    minus = MINUS.search(ahead)
    sign = -1 if minus or (currency and named and currency[2]) else 0
    sign = sign or int(ahead.endswith("+") or (signed and bool(STATED.search(ahead))))
    hedges = [hedge for hedge in PRECEDENCE if HEDGES[hedge].search(ahead)]
    rough = numeral.fraction or HEDGE_AFTER.match(text, numeral.end) or HEDGE_AFTER.match(text, end)
    per = patterns.period.match(text, end)
    period = (
        next((u.size for u in units.called(per[1]) if u.fits(units.DAY)), None) if per else None
    )
    sure = numeral.sure or (written.lower() == "one" and bool(named) and PLAIN not in named)
    part_of_name = written[0].isdecimal() and NAMED.search(ahead)
    start -= len(minus[0]) if minus else 0
    return Figure(
        text[start:end],
        start,
        end,
        (*amounts, *metres, *_equivalents(amounts, numeral.fraction or written in "一两")),
        sign,
        hedges[0] if hedges else "about" if rough else "",
        scale,
        period,
        year,
        sure and not part_of_name and not THE_TWO.search(before(text, end)),
    )


def _han_year(written: str) -> bool:
    return bool(re.fullmatch("[一二][〇零一二三四五六七八九]{3}年", written))


def _equivalents(amounts: list[Amount], loose: bool) -> Iterator[Amount]:
    """ "Doubled" is also 100% more, and "half" is also 0.5."""
    for value, step, unit in amounts:
        if unit == TIMES and loose:
            yield Amount(100 * abs(value - 1), 1, PERCENT)
        elif unit == TIMES:
            yield Amount(100 * abs(value - 1), min(step, 0.1) * 100, PERCENT)
        elif unit == PERCENT and loose:
            yield Amount(value / 100, 0.01, TIMES)


def _range(low: Figure, high: Figure) -> tuple[Figure, Figure]:
    """The ends of "$5-10 million" share their currency and scale. "2012-13" ends in 2013."""
    if low.year and re.fullmatch(r"\d\d", high.text) and high.start == low.end + 1:
        year = low.amounts[0].value // 100 * 100 + high.amounts[0].value
        return low, replace(high, amounts=(Amount(year, 1), *high.amounts), year=True)
    if low.year or high.year:
        return low, high
    first, last = low.amounts[0], high.amounts[0]
    if high.bare and first.unit.currencies and (high.start <= low.end + 1 or high.scale > 1):
        high = replace(high, amounts=(last._replace(unit=first.unit), *high.amounts))
    shared = first._replace(unit=last.unit) if low.bare else first
    if low.scale == 1 and first.value * high.scale <= 10 * last.value:
        shared = shared.scaled(high.scale)
    return replace(low, amounts=tuple(dict.fromkeys((shared, *low.amounts)))), high


def headings(text: str) -> Iterator[Amount]:
    """The scales and units that stand without a number, as a table's do: "Cost (€ million)"."""
    if THOUSANDS.search(text):
        yield Amount(1e3, 1)
    for match in _patterns().heading.finditer(text):
        name = match["first"] or match["unit"]
        if name or match["scale"]:
            scale = (match["scale"] or "").lower().rstrip("s.")
            for unit in units.called(name) if name else [PLAIN]:
                yield Amount(SCALES.get(scale, 1), 1, unit)
