"""Code's proof of a sentence: its figures, dates and names are in what it cites.

What the sentence means is a referee's to judge: "rose" for "fell" passes here.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from moot_graph.quote import Quote
from moot_knowledge.language.detection import language_of, rough_language
from moot_knowledge.proof import names
from moot_knowledge.proof.arithmetic import Results, implies, misread, restates
from moot_knowledge.proof.facts import Facts, read, under_headings
from moot_knowledge.proof.figures import Amount, Figure
from moot_knowledge.proof.units import PERCENT, PLAIN, YEAR

MAX_FIGURES = 100
CITATION = re.compile(r"\[[A-Za-z]{0,2}\d{1,4}(?:[,;–-] ?[A-Za-z]{0,2}\d{1,4}){0,20}\]")
OUT_OF = re.compile(r"(?: [a-z]+)?? (?:in|out of|of(?: the)?|von)(?: every)? |-in-")
# A table's "200 (41.6)" is a count and its percentage, whether or not the row says so.
COUNT_AND_SHARE = re.compile(r"(?<![\d.])\d+ \((\d\d?\.\d)\)")
DECADE = re.compile("'?s|er|年代")
YEARS_AWAY = {
    -1: re.compile(r"(?i)\b(?:last|previous) year|Vorjahr|(?:letzte|vergangene)[ns] Jahr|[去上]年"),
    1: re.compile(r"(?i)\bnext year|(?:nächste|kommende)[ns] Jahr|明年"),
}


def faults(
    text: str, quotes: Sequence[Quote], *, known: str = "", counts: Collection[int] = ()
) -> list[str]:
    """What `text` states that `quotes` do not, each as a clause that a model can act on.

    A quote counts with its context, caption and metadata. `known` is other text that the sentence
    may draw on, such as the question. `counts` are the bare counts it may give: "three trials".
    """
    languages = [rough_language(f"{quote.context} {quote.text}") for quote in quotes]
    cited = [_with_context(*pair) for pair in zip(quotes, languages, strict=True)]
    around = [read(known), *(read(_metadata(quote)) for quote in quotes)]
    sources = [*(part for parts in cited for part in parts), *around]
    said = read(CITATION.sub("", text))
    if len(said.figures) > MAX_FIGURES:
        return [f"it gives more than {MAX_FIGURES} figures, too many for one sentence"]
    wrong_dates = _dates(said, sources)
    given = [figure for parts in cited for figure in _given(parts, around[0])]
    given += [figure for facts in around for figure in facts.figures]
    given += [*_implied_years(quotes), *(_figure(Amount(count, 1)) for count in counts)]
    operands = [[figure for part in parts for figure in part.figures] for parts in cited]
    found = [f'the date "{date}" is not in what it cites' for date in wrong_dates]
    for figure in _figures(said, given, operands):
        if not (figure.year and any(figure.text in date for date in wrong_dates)):
            found.append(_explained(figure, given))
    # A rough guess is often wrong for one sentence, and a translation's names go unchecked.
    language = said.language if said.language and said.language in languages else language_of(text)
    translated = any(
        other not in (None, language) and language_of(f"{q.context} {q.text}", language) != language
        for q, other in zip(quotes, languages, strict=True)
    )
    unknown = names.unknown(said.words, language, [s.vocabulary for s in sources], translated)
    found += [f'the name "{name}" is not in what it cites' for name in unknown]
    return list(dict.fromkeys(found))


def _with_context(quote: Quote, language: str | None) -> list[Facts]:
    return [read(part, language) for part in (quote.caption, quote.context, quote.text) if part]


def _metadata(quote: Quote) -> str:
    parts = (quote.title, quote.publisher, quote.origin, quote.speaker, quote.date, quote.locator)
    # A row's number is no figure of the source's.
    return re.sub(r"\brow \d+", "", "; ".join(filter(None, parts)))


def _figure(amount: Amount, year: bool = False) -> Figure:
    return Figure(f"{amount.value:g}", 0, 0, (amount,), year=year)


def _given(parts: Sequence[Facts], known: Facts) -> Iterator[Figure]:
    headings = frozenset(one for facts in (*parts, known) for one in facts.headings)
    for facts in parts:
        near = frozenset(Amount(1, 1, one.amounts[0].unit) for one in facts.figures)
        for figure in (*facts.figures, *facts.apart):
            yield under_headings(figure, headings, near)
        for written in COUNT_AND_SHARE.findall(facts.text):
            yield _figure(Amount(float(written), 0.1, PERCENT))
        for part, whole in pairwise(facts.figures):
            if OUT_OF.fullmatch(facts.text, part.end, whole.start):
                yield from filter(None, [_share(part, whole)])


def _implied_years(quotes: Sequence[Quote]) -> Iterator[Figure]:
    for quote in quotes:
        for away, words in YEARS_AWAY.items():
            if quote.year and words.search(quote.text):
                yield _figure(Amount(quote.year + away, 1), year=True)


def _dates(said: Facts, sources: Sequence[Facts]) -> list[str]:
    given = [date for facts in sources for date in facts.dates]
    proved = {date.start for date in said.dates if any(map(date.within, given))}
    return [date.text for date in said.dates if date.sure and date.start not in proved]


def _figures(
    said: Facts, given: Sequence[Figure], operands: Sequence[Sequence[Figure]]
) -> list[Figure]:
    """Those that are neither given nor follow from what is."""

    def is_given(figure: Figure) -> bool:
        if figure.year and DECADE.match(said.text, figure.end):
            decade = figure.amounts[0].value // 10
            return any(one.year and one.amounts[0].value // 10 == decade for one in given)
        if any(restates(figure, one) for one in given):
            return True
        return any(implies(figure, one) for one in given) and not misread(figure, given)

    stated = [figure for figure in said.figures if figure.sure and is_given(figure)]
    left = [figure for figure in said.figures if figure.sure and figure not in stated]
    if not left:
        return []
    results = Results(stated, operands)
    worked_out = list(_spans(said))
    for part, whole in pairwise(said.figures):
        if not OUT_OF.fullmatch(said.text, part.end, whole.start):
            continue
        if part in stated and whole in stated and (bottom := whole.amounts[0].value):
            worked_out.append(_figure(Amount(100 * part.amounts[0].value / bottom, 1, PERCENT)))
        if share := _share(part, whole):
            proved = is_given(share) or results.give(share)
            left = [figure for figure in left if not (proved and figure in (part, whole))]
    left = [one for one in left if not any(restates(one, result) for result in worked_out)]
    return [one for one in left if not results.give(one, suspect=bool(misread(one, given)))]


def _spans(said: Facts) -> Iterator[Figure]:
    """The time between the sentence's own dates, which are proved apart."""
    months = [12 * date.year + date.month for date in said.dates if date.year]
    for first, last in pairwise(months):
        yield _figure(Amount(abs(last - first) / 12, 1, YEAR))


def _share(part: Figure, whole: Figure) -> Figure | None:
    """ "One in five" is about 20%. "345 of 2,973" are two counts."""
    top, bottom = part.amounts[0], whole.amounts[0]
    round_whole = bottom.value <= 20 or (top.value < 10 and bottom.value % 5 == 0)
    if not (top.unit == bottom.unit == PLAIN and top.value < bottom.value and round_whole):
        return None
    share = 100 * top.value / bottom.value
    amounts = (Amount(share, min(1, 100 / bottom.value), PERCENT),)
    return replace(part, text="", amounts=amounts, hedge=part.hedge or "about")


def _explained(figure: Figure, given: Sequence[Figure]) -> str:
    """Names the source's figure where only the sign, scale or unit is wrong."""
    fault = f'the {"year" if figure.year else "figure"} "{figure.text}" is not in what it cites'
    other = misread(figure, given)
    return f'{fault}, which has "{other.text}"' if other else fault
