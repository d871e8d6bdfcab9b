"""Code's proof of a sentence: its figures, dates and names are in what it cites."""

from collections.abc import Collection, Sequence

from moot_graph.quote import Quote
from moot_knowledge.language.detection import language_of
from moot_knowledge.language.words import names, stems
from moot_knowledge.proof.numbers import ungrounded


def faults(
    text: str, quotes: Sequence[Quote], *, known: str = "", counts: Collection[int] = ()
) -> list[str]:
    """What `text` states that `quotes` do not, each as a clause that a model can act on."""
    cited = " ".join(f"{quote.text} {quote.context}" for quote in quotes)
    about = [part for q in quotes for part in (q.title, q.publisher, q.speaker, q.year) if part]
    around = " ".join(map(str, (*about, known, *counts)))
    found = [f'the figure "{n}" is not in what it cites' for n in ungrounded(text, cited, around)]
    if {language_of(text), language_of(cited)} == {"en"}:
        given = stems(f"{cited} {around}")
        found += [
            f'the name "{n}" is not in what it cites' for n in names(text) if stems(n) - given
        ]
    return found
