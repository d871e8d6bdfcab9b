"""Which passages are read: all of a folder that fits, and else what searches find."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from moot_graph.moves import Shelf
from moot_graph.moves.findings import Finding, Selection
from moot_graph.state import Debate
from moot_graph.weighing import frame_of
from moot_knowledge import passages
from moot_knowledge.passages import Passage
from moot_orchestrator.hearing.thorough import room

if TYPE_CHECKING:
    from moot_knowledge.library import Library

HITS = 40  # for each search
FUSION = 20  # a sentence gets 1 / (FUSION + its rank) from each search that finds it
AGAIN = 0.85  # what is left of a sentence's score for each better one in its document
TYPICAL = 500  # bytes of a passage that a search finds, at the least
FOLLOWED = 12  # findings whose words are searched for in turn
A_PASSAGE = 60  # bytes of heading that it may bring with it
A_SENTENCE = 8  # and of number


async def first(debate: Debate, library: "Library", whole: bool = True) -> Selection:
    stock = debate.move("shelf", Shelf)
    # A prior may come from another collection.
    priors = await load(library, [prior.hit.quote.id for prior in debate.priors])
    if whole and stock and room.holds_whole(debate, stock.characters):
        every = await of_documents(library, stock.documents)
        return _batched(debate, [*every, *priors], whole=True)
    frame, [budget, _] = frame_of(debate), room.for_searches(debate)
    queries = [debate.open.question, *(option.text for option in frame.options)]
    queries += [query for issue in frame.issues for query in (issue.text, *issue.searches)]
    found = await searched(library, queries, budget)
    return _batched(debate, within([*priors, *found], budget))


async def second(
    debate: Debate, library: "Library", findings: Sequence[Finding], read: Collection[str]
) -> Selection:
    """What else speaks of the findings, as a correction would, and the rest of their documents."""
    _, budget = room.for_searches(debate)
    telling = [one for one in findings if one.bearing != "background"]
    telling.sort(key=lambda one: one.bearing != "direct")
    near = await searched(library, [one.text for one in telling[:FOLLOWED]], budget)
    near = [passage for passage in near if passage.id not in read]
    yielded = Counter(one.evidence[0].document_id for one in telling)
    rest = await of_documents(library, [key for key, _ in yielded.most_common()])
    wanted = [*within(near, budget // 2), *(one for one in rest if one.id not in read), *near]
    return _batched(debate, within(wanted, budget))


async def of_documents(library: "Library", documents: Iterable[str]) -> list[Passage]:
    each = await passages.of_documents(library.store, documents)
    return [passage for own in each.values() for passage in own]


async def load(library: "Library", sentences: Sequence[str]) -> list[Passage]:
    """The passages with these sentences, in their order. One that is gone is left out."""
    stored = await of_documents(library, dict.fromkeys(map(_document, sentences)))
    by_sentence = {quote.id: passage for passage in stored for quote in passage.quotes}
    found = (by_sentence[key] for key in sentences if key in by_sentence)
    return list({passage.id: passage for passage in found}.values())


async def searched(library: "Library", queries: Sequence[str], budget: int) -> list[Passage]:
    """The best first. No document is passed over because a longer one fills the ranking."""
    search = library.search(-1)
    rankings = await asyncio.gather(
        *(search.find(query, "support", HITS) for query in dict.fromkeys(queries))
    )
    scores: dict[str, float] = defaultdict(float)
    for ranking in rankings:
        for rank, node in enumerate(ranking):
            scores[node.node_id] += 1 / (FUSION + rank)
    better: Counter[str] = Counter()
    for key in sorted(scores, key=lambda key: (-scores[key], key)):
        scores[key] *= AGAIN ** better[_document(key)]
        better[_document(key)] += 1
    best = sorted(scores, key=lambda key: (-scores[key], key))
    return await load(library, best[: budget // TYPICAL + 1])


def size(passage: Passage) -> int:
    text = passage.text + passage.caption + "".join(note.text for note in passage.footnotes)
    return len(text.encode()) + A_PASSAGE + A_SENTENCE * len(passage.quotes)


def within(wanted: Iterable[Passage], budget: int) -> list[Passage]:
    """Each once, as many as fit."""
    taken: dict[str, Passage] = {}
    for passage in wanted:
        if passage.id not in taken and size(passage) <= budget:
            taken[passage.id] = passage
            budget -= size(passage)
    return list(taken.values())


def in_reading_order(chosen: Iterable[Passage]) -> list[Passage]:
    def place(passage: Passage) -> tuple[str, str, int]:
        quote = passage.sentences[0]
        return quote.document, quote.document_id, quote.start

    return sorted({passage.id: passage for passage in chosen}.values(), key=place)


def _batched(debate: Debate, chosen: Iterable[Passage], whole: bool = False) -> Selection:
    """A document stays in one call if it fits one, since its caveats are far from its results."""
    limit = room.for_view(debate)
    documents = groupby(in_reading_order(chosen), lambda passage: _document(passage.id))
    pieces = [piece for _, own in documents for piece in room.packed(own, size, limit)]
    runs = room.packed(pieces, lambda piece: sum(map(size, piece)), limit)
    batches = (tuple(passage.id for piece in run for passage in piece) for run in runs)
    return Selection(batches=tuple(batches), whole=whole)


def _document(sentence: str) -> str:
    return sentence.partition(":")[0]
