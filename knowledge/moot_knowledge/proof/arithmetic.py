"""Whether a figure is one that is given, rounded or converted, or follows from given ones."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import isclose

from moot_knowledge.proof.figures import Amount, Figure
from moot_knowledge.proof.units import PERCENT, PLAIN, POINTS, TIMES, YEAR, Unit

# How far from the truth a figure may be, as a share of itself.
ROUNDED = 0.2  # to its last digit: 2 for 1.6, but not 1 for 1.4
ZEROS = 0.03  # to its last digit that is not 0: 8,500 for 8,477, but not 100 for 140
ABOUT = 0.1
BOUND = 0.25  # "over 100" for 120
# Among many figures, some sum or ratio is near any number. So a way of recomputing counts only
# where it has few results of about the figure's size, or a wrong figure would seldom meet one.
FEW_RESULTS = 2
CHANCE = 0.03
REACH = 8  # figures further apart in a text are not combined
SIGNIFICANCE = 0.05


def span(figure: Figure, amount: Amount) -> tuple[float, float]:
    """The true values for which `figure`, read as `amount`, is a fair thing to write."""
    value, step, _ = amount
    last = step
    while value and step >= 1 and round(value / step) % round(10 * last / step) == 0:
        last *= 10
    if figure.year and not figure.hedge:
        slack = 0.0
    elif not figure.hedge:
        slack = max(min(step / 2, ROUNDED * value), min(last / 2, ZEROS * value))
    else:
        fraction = not any(map(str.isdecimal, figure.text)) and amount.unit in (PERCENT, TIMES)
        slack = max(step / 2, min(value if fraction else last / 2, ABOUT * value))
    low, high = value - slack, value + slack
    if figure.hedge == "over":
        high = max(high, value + min(last, BOUND * value), value * (1 + BOUND) * (last > step))
    elif figure.hedge == "under":
        low = (
            0
            if value <= SIGNIFICANCE
            else min(low, value - max(step, BOUND * value * (last > step)))
        )
    return low * (1 - 1e-9), high * (1 + 1e-9)


def misread(figure: Figure, given: Iterable[Figure]) -> Figure | None:
    """The given figure with the same digits but another sign, scale or unit, if there is one."""
    digits = figure.amounts[0].value / figure.scale
    for other in given:
        if other.sure and not other.year and isclose(other.amounts[0].value / other.scale, digits):
            kinds = {one.amounts[0].unit.dimension for one in (figure, other)}
            if other.text != figure.text and (len(kinds) == 1 or kinds == {"share", "points"}):
                return other
    return None


def implies(figure: Figure, given: Figure) -> bool:
    """Whether only the unit is new: "aged 65" is 65 years. A currency or a share is never so."""
    value, _, unit = figure.amounts[0]
    open_to = all(not other.unit.fits(unit) for other in given.amounts)
    plain = given.amounts[0].unit == PLAIN and given.sure and not given.year
    same = isclose(value, given.amounts[0].value) and figure.sign * given.sign >= 0
    return same and plain and open_to and unit.dimension not in ("money", "share", "points")


def restates(figure: Figure, given: Figure) -> bool:
    if figure.sign * given.sign < 0:
        return False
    if figure.period and given.period and figure.period != given.period:
        rate = figure.period / given.period
        return any(
            amount.unit.fits(other.unit) and _near(figure, amount, other.scaled(rate), rough=0.01)
            for amount in figure.amounts
            for other in given.amounts
        )
    return any(_same(figure, a, given, b) for a in figure.amounts for b in given.amounts)


def _same(figure: Figure, amount: Amount, given: Figure, other: Amount) -> bool:
    equal = isclose(amount.value, other.value)
    if given.year or (figure.year and not figure.hedge):
        return equal and amount.unit == PLAIN
    if amount.unit.fits(other.unit):
        # A small count is not rounded: three trials are not an odds ratio of 2.9.
        count = amount.unit == PLAIN and amount.step == 1 and amount.value < 20
        return equal if count and not figure.hedge else _near(figure, amount, other)
    if amount.unit == PLAIN:  # the unit is left out
        return equal or (amount.step < 1 and _near(figure, amount, other._replace(unit=PLAIN)))
    if not given.amounts[0].unit == other.unit == PLAIN:
        return False
    if amount.unit in (PERCENT, POINTS):  # a proportion, or a difference of two
        return other.value < 1 and _near(figure, amount, Amount(100 * other.value, 1, amount.unit))
    ratio = amount.unit == TIMES and other.step < 1
    return ratio and _near(figure, amount, other._replace(unit=TIMES))


def _near(figure: Figure, amount: Amount, other: Amount, rough: float = 0) -> bool:
    low, high = span(figure, amount)
    value = other.value * other.unit.size / amount.unit.size
    return low * (1 - rough) <= value <= high * (1 + rough)


class Results:
    """What can be worked out from the figures of some texts, in ways ever less to be trusted."""

    def __init__(self, stated: Sequence[Figure], texts: Sequence[Sequence[Figure]]) -> None:
        """`stated` are proved figures of the sentence itself, which are the likeliest operands."""
        stated = _operands(stated)
        each = [_operands(text) for text in texts]
        given = [figure for text in each for figure in text]
        self._ways = [
            [*_alike(stated, REACH), *_totals(stated)],
            [*_unlike(stated, REACH), *_ratios(stated)],
            [result for text in each for result in _alike(text, 1)],
            list(_ratios(given)),
            [*_alike(given, REACH), *_totals(given)],
            list(_unlike(given, 2)),
        ]

    def give(self, figure: Figure, suspect: bool = False) -> bool:
        """A `suspect` figure, which looks like a slip, must follow in one of the likeliest ways."""
        if figure.year and not figure.hedge:
            return False
        ways = self._ways[:3] if suspect else self._ways
        return any(_among(figure, amount, way) for way in ways for amount in figure.amounts)


def _among(figure: Figure, amount: Amount, results: Iterable[Amount]) -> bool:
    low, high = span(figure, amount)
    values = {
        round(result.value * result.unit.size / amount.unit.size, 9)
        for result in results
        if amount.unit.fits(result.unit)
    }
    if amount.unit == PLAIN and amount.step == 1 and amount.value < 20 and not figure.hedge:
        low = high = amount.value
    if not any(low <= value <= high for value in values):
        return False
    rivals = sum(amount.value / 2 <= value <= 2 * amount.value for value in values)
    width = max(high - low, amount.step)
    return rivals <= FEW_RESULTS or rivals * width <= CHANCE * 1.5 * amount.value


def _operands(figures: Iterable[Figure]) -> list[Figure]:
    usable = (figure for figure in figures if figure.sure or figure.text.lower() == "one")
    return list({(one.amounts[0], one.sign < 0): one for one in usable}.values())


def _signed(figure: Figure) -> float:
    value, _, unit = figure.amounts[0]
    return value * unit.size * (-1 if figure.sign < 0 else 1)


def _kinds(figures: Iterable[Figure]) -> dict[Unit | None, list[float]]:
    """Values that can be added to each other, in their base unit. Years are under None."""
    kinds: dict[Unit | None, list[float]] = defaultdict(list)
    for figure in figures:
        unit = None if figure.year else figure.amounts[0].unit._replace(size=1)
        kinds[unit].append(_signed(figure))
    return kinds


def _alike(figures: Sequence[Figure], reach: int) -> Iterator[Amount]:
    """Differences, sums, ratios and percentages of two figures of one kind."""
    for unit, values in _kinds(figures).items():
        for a, b in ((a, b) for n, a in enumerate(values) for b in values[n + 1 : n + 1 + reach]):
            if unit is None:
                yield Amount(abs(a - b), 1, YEAR)
                continue
            yield Amount(abs(a - b), 1, POINTS if unit == PERCENT else unit)
            yield Amount(abs(a + b), 1, unit)
            small, large = sorted((abs(a), abs(b)))
            if small:
                yield from (Amount(ratio, 1, TIMES) for ratio in (large / small, small / large))
                changes = (large - small) / large, (large - small) / small
                yield from (Amount(100 * change, 1, PERCENT) for change in changes)
                yield Amount(100 * small / large, 1, PERCENT)


def _totals(figures: Sequence[Figure]) -> Iterator[Amount]:
    for unit, values in _kinds(figures).items():
        if unit and len(values) > 2:
            threes = combinations(values, 3) if len(values) <= REACH else ()
            yield from (Amount(abs(sum(some)), 1, unit) for some in (values, *threes))


def _ratios(figures: Sequence[Figure]) -> Iterator[Amount]:
    """The rest of a share, and a ratio as a change: a hazard ratio of 0.75 is 25% less."""
    for figure in figures:
        value, step, unit = figure.amounts[0]
        if unit == PERCENT and value < 100:
            yield Amount(100 - value, 1, PERCENT)
        elif unit == PLAIN and step < 1 and 0.1 < value < 10:
            yield Amount(100 * abs(value - 1), 1, PERCENT)


def _unlike(figures: Sequence[Figure], reach: int) -> Iterator[Amount]:
    """A share of an amount, and an amount for each of so many."""
    amounts = [figure.amounts[0] for figure in figures if not figure.year]
    for n, one in enumerate(amounts):
        for other in amounts[n + 1 : n + 1 + reach]:
            for a, b in ((one, other), (other, one)):
                if b.unit == PERCENT != a.unit:
                    yield a.scaled(b.value / 100)
                elif a.unit != PERCENT and b.value > 1 and (b.unit == PLAIN or b.unit.fits(YEAR)):
                    yield a.scaled(1 / b.value)
