"""What is nearest to each of many statements, in its own documents and elsewhere, in one query."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from moot_knowledge.collections import multilingual

if TYPE_CHECKING:
    from moot_knowledge.library import Library

FETCH = 200  # the index searches only as widely as it is asked to
SCORED_WHOLE = 500  # sentences. In longer documents the index is quicker


class Statement(NamedTuple):
    text: str
    documents: Collection[str]
    k: int  # sentences wanted of those documents


class Near(NamedTuple):
    """Sentences' ids, the nearest first."""

    own: list[str]
    others: list[str]


async def find(library: "Library", statements: Sequence[Statement], k: int) -> list[Near]:
    """With `k` sentences of the other documents for each."""
    vectors = await library.embed([one.text for one in statements])
    await multilingual.complete(library.store, library.embedder, library.documents)
    owns = [[key for key in library.documents if key in one.documents] for one in statements]
    rows = [
        {"vector": vector.tolist(), "own": own, "k": one.k}
        for one, own, vector in zip(statements, owns, vectors, strict=True)
    ]
    given = {"documents": library.documents, "second": library.embedder.second, "k": k}
    found = await library.store.read(
        "search/own_and_others", rows=rows, fetch=FETCH, most=SCORED_WHOLE, **given
    )

    async def filled(ids: list[str], one: Statement, own: bool) -> list[str]:
        if len(ids) == (wanted := one.k if own else k):
            return ids
        reach = [key for key in library.documents if (key in one.documents) == own]
        hits = await replace(library, documents=reach).nearest(one.text, wanted) if reach else ()
        return [hit.quote.id for hit in hits]

    return [
        Near(await filled(row["own"], one, True), await filled(row["others"], one, False))
        for one, row in zip(statements, found, strict=True)
    ]
