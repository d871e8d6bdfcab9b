"""Second vectors, by the multilingual model, for documents or questions that are not English.

They lie beside the English ones, so that a German file or question interrupts no running debate
and changes no English search of English documents.
"""

import asyncio
from collections.abc import Sequence

from moot_graph.progress import Bar
from moot_graph.storage.store import Row, Store
from moot_knowledge.collections import catalogue
from moot_knowledge.collections.catalogue import Collection
from moot_knowledge.ingestion.batches import Titles
from moot_knowledge.models.embeddings import Embedder


async def prepare(store: Store, embedder: Embedder, collection: Collection) -> None:
    """Spares the first search of a collection the wait."""
    if (embedder := embedder.for_languages(collection.languages)).second:
        [row] = await store.read("multilingual/current", collection=collection.name)
        await complete(store, embedder, row["ids"])


async def complete(store: Store, embedder: Embedder, documents: Sequence[str]) -> None:
    """Afterwards `embedder` can search these documents."""
    if embedder.second and await store.read("multilingual/lacking", ids=documents):
        async with embedder.completing:  # both sides search at once
            await _add(store, embedder, await store.read("multilingual/lacking", ids=documents))


async def _add(store: Store, embedder: Embedder, pending: Sequence[Row]) -> None:
    titles, total = Titles(embedder), sum(document["stored"] for document in pending)
    with Bar(desc="Embedding", total=total) as bar:
        for group in catalogue.groups(pending):
            async for rows in catalogue.sentence_vectors(store, embedder, group):
                await store.write("multilingual/add_sentences", rows=rows)
                bar.update(len(rows))
            headings = await asyncio.to_thread(titles.embed, [d["title"] for d in group])
            rows = catalogue.with_vectors(group, headings)
            await store.write("multilingual/add_titles", rows=rows)
