"""The order in which a small model reads what the searches found."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from moot_graph.moves.payload import Hit
from moot_graph.quote import Quote
from moot_knowledge.proof.figures import Amount, figures

PLAIN = 3.0  # the entailment model's log-odds, for or against


def in_turn(lists: Sequence[Sequence[Hit]]) -> list[Hit]:
    return list({hit.quote.id: hit for hit in chain(*zip_longest(*lists)) if hit}.values())


def plainest_first(hits: Sequence[Hit], places: int, earlier: Sequence[Hit] = ()) -> list[Hit]:
    """A small model reads "was much lower" rightly, and two bare percentages wrongly."""
    plain = [hit for hit in hits if max(hit.odds or [0]) >= PLAIN][:places]
    once = _told_once([*earlier, *plain, *(hit for hit in hits if hit not in plain)])
    return [hit for hit in once if hit not in earlier]


def is_row(quote: Quote) -> bool:
    return "row" in (quote.locator or "")


def _told_once(hits: Sequence[Hit]) -> list[Hit]:
    """A paper gives its result again in its abstract, and a newspaper repeats it."""
    given = {hit.quote.id: _figures(hit.quote) for hit in hits}

    def repeats(quote: Quote, other: Quote, later: bool) -> bool:
        if not given[quote.id] or is_row(quote) or not given[quote.id] <= given[other.id]:
            return False
        own = later and quote.document == other.document and len(given[quote.id]) > 1
        return own or (quote.second_hand and not other.second_hand)

    return [
        hit
        for n, hit in enumerate(hits)
        if not any(repeats(hit.quote, other.quote, n > m) for m, other in enumerate(hits))
    ]


def _figures(quote: Quote) -> set[Amount]:
    found = figures(quote.text, None, None)
    return {one.amounts[0] for one in found if not (one.year or one.bare)}
