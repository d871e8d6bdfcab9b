"""Orders outside sentences by how likely they are to object to a quote. This decides nothing."""

from collections.abc import Sequence
from datetime import date

from moot_graph.moves.payload import Hit
from moot_graph.moves.rules import Rules
from moot_graph.quote import Quote
from moot_knowledge.language.words import stems
from moot_knowledge.models.embeddings import Embedder
from moot_knowledge.models.entailment import Reader
from moot_knowledge.outside.work import letters

# A long page has thousands of sentences. Only those that share most words are embedded.
POOL = 200
READ = 12  # the nearest of them, by the entailment model
KEPT = 3


def in_reach(quote: Quote, rules: Rules, as_of: date) -> bool:
    """The debate's filters, less scope tags, which no outside source has."""
    age, publisher = quote.age(as_of), (quote.publisher or "").lower()
    return (
        (quote.date or "") <= as_of.isoformat()
        and (rules.max_age is None or (age is not None and age <= rules.max_age))
        and (not rules.sources or any(name.lower() in publisher for name in rules.sources))
    )


def likeliest(
    embedder: Embedder, cited: Quote, found: Sequence[Quote], floor: float
) -> tuple[Hit, ...]:
    words = stems(cited.text)
    # The quote met again, or a sentence met twice, adds nothing.
    others = {letters(quote.text): quote for quote in reversed(found)}
    others.pop(letters(cited.text), None)
    pool = sorted(others.values(), key=lambda quote: -len(words & stems(quote.text)))[:POOL]
    if not pool:
        return ()
    vectors = embedder.for_texts([cited.text]).embed([cited.text, *(quote.text for quote in pool)])
    hits = [
        Hit(quote=quote, score=round(float(cosine), 4))
        for quote, cosine in zip(pool, vectors[1:] @ vectors[0], strict=True)
        if cosine >= floor
    ]
    hits = sorted(hits, key=lambda hit: -hit.score)[:READ]
    # Agreement sounds more alike than dissent does, so the entailment model has the last word.
    leans = Reader(embedder.cache).leans([hit.quote.text for hit in hits], cited.text)
    read = (hit.model_copy(update={"lean": lean}) for hit, lean in zip(hits, leans, strict=True))
    return tuple(sorted(read, key=lambda hit: hit.lean or 0)[:KEPT])
