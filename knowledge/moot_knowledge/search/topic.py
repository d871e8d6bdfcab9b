"""Keeps a debate to its topic. A tax on sugar is near to a tax on carbon, and is another thing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from moot_graph.quote import Quote
from moot_knowledge.language.words import FUNCTION_WORDS, stem, stems
from moot_knowledge.models.embeddings import Embedder

# A word in this share of the nearest sentences is what they are about, even where one omits it.
COMMON = 0.05
SYNONYM = 0.6  # the cosine between two single words
OPENS = frozenset(("a", "an", "all", "any", "most", "that", "when", "if", "because", "and", "but"))
NARROWS = frozenset(("on", "for", "of", "to", "in"))


@dataclass(frozen=True)
class OnTopic:
    kept: list[bool]
    unmet: tuple[str, ...]  # the words that no sentence has


def on_topic(words: Sequence[str], quotes: Sequence[Quote], embedder: Embedder) -> OnTopic:
    """A quote must have each of the `words` that is rare among `quotes`, or a synonym of it."""
    texts = [f"{quote.text} {quote.context} {quote.title}" for quote in quotes]
    used = [stems(text) for text in texts]

    def rare(spellings: set[str]) -> bool:
        return sum(bool(spellings & own) for own in used) < COMMON * len(used)

    wanted = {word: {stem(word)} for word in words if rare({stem(word)})}
    if wanted:
        known = sorted(set(re.findall(r"[^\W\d_]{3,}", " ".join(texts).lower())) - FUNCTION_WORDS)
        vectors = embedder.embed([*wanted, *known])
        for row, spellings in zip(vectors[: len(wanted)], wanted.values(), strict=True):
            near = zip(known, vectors[len(wanted) :] @ row, strict=True)
            spellings |= {stem(other) for other, cosine in near if cosine >= SYNONYM}
    needed = {word: spellings for word, spellings in wanted.items() if rare(spellings)}
    return OnTopic(
        kept=[all(spellings & own for spellings in needed.values()) for own in used],
        unmet=tuple(word for word, found in needed.items() if not any(found & own for own in used)),
    )


def in_general(subject: str, text: str) -> bool:
    """Whether `text` speaks of the subject's whole kind: of subsidies, for "hydrogen subsidies".

    "The subsidy", "solar subsidies" and "subsidies for wind" are each some other case.
    """
    kind = stems(subject.rpartition(" ")[2])
    words = ["", *re.findall(r"\w+|[^\w\s]", text.lower()), ""]
    return " " in subject and any(
        stems(word) == kind and (not before.isalnum() or before in OPENS) and after not in NARROWS
        for before, word, after in zip(words, words[1:], words[2:], strict=False)
    )
