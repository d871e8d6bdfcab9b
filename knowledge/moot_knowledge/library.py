"""The documents that one debate may cite, and the searches that it runs over them."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Self

from llama_index.core.schema import NodeWithScore

from moot_graph.errors import NotFound
from moot_graph.moves import Corpus
from moot_graph.moves.payload import Hit, Side
from moot_graph.moves.rules import Rules
from moot_graph.quote import Quote
from moot_graph.storage.store import Row, Store
from moot_knowledge import passages
from moot_knowledge.collections import multilingual
from moot_knowledge.collections.catalogue import check_model, listed
from moot_knowledge.models.embeddings import Embedder, Vectors
from moot_knowledge.models.entailment import Reader
from moot_knowledge.search import second_thoughts
from moot_knowledge.search.entailment_order import Settling
from moot_knowledge.search.pipeline import Aim, Search, through
from moot_knowledge.search.retrievers import SentenceRetriever, node_of, quote_of

POOL = 400
Hits = tuple[Hit, ...]


@dataclass(frozen=True)
class Library:
    store: Store
    embedder: Embedder
    reader: Reader
    documents: list[str]
    corpus: Corpus
    as_of: date

    @classmethod
    async def open(
        cls,
        store: Store,
        embedder: Embedder,
        collection: str,
        rules: Rules,
        as_of: date,
        results: bool = False,
    ) -> Self:
        """The filters are applied here, before any search, so a narrow one still fills its k.

        `results`: with those of all debates' tools, which no other debate may cite.
        """
        stored = await store.read("documents/collection", collection=collection)
        if not stored:
            raise NotFound(
                f"There is no collection named {collection}. "
                "Name your documents with --docs PATH, or run `moot ingest PATH` first."
            )
        if not embedder.second:
            check_model(collection, stored[0]["model"], embedder)
        # Priors are searched together with the collection, so all need the same model.
        for name in (collection, *rules.priors_from) if embedder.automatic else ():
            embedder = embedder.for_languages((await listed(store, name))[0].languages)
        days = rules.max_age and min(rules.max_age * 365.25, as_of.toordinal() - 1)
        [reach] = await store.read(
            "documents/in_reach",
            collection=collection,
            results=results,
            scope=[tag.casefold() for tag in rules.scope],
            sources=[source.lower() for source in rules.sources],
            latest=as_of.isoformat(),
            earliest=(as_of - timedelta(days)).isoformat() if days else None,
        )
        ids, dates = reach["ids"], sorted(reach["dates"])
        corpus = Corpus(
            collection=collection,
            documents=len(ids),
            publishers=dict(Counter(sorted(reach["publishers"]))),
            earliest=dates[0] if dates else None,
            latest=dates[-1] if dates else None,
            undated=len(ids) - len(dates),
            embedding_model=embedder.model,
        )
        return cls(store, embedder, Reader(embedder.cache), ids, corpus, as_of)

    def asked(self, *texts: str) -> Self:
        """With the model that can read these questions too."""
        embedder = self.embedder.for_texts(texts)
        corpus = self.corpus.model_copy(update={"embedding_model": embedder.model})
        return replace(self, embedder=embedder, corpus=corpus)

    async def with_priors(self, rules: Rules) -> Self:
        """With the documents of the other collections that priors may come from."""
        others = [
            await self.open(self.store, self.embedder, name, rules, self.as_of)
            for name in dict.fromkeys(rules.priors_from)
        ]
        return replace(self, documents=[key for one in (self, *others) for key in one.documents])

    async def today(self, quote: Quote) -> Quote | None:
        """The same sentence in its document's current version, if that is in reach."""
        rows = await self.store.read(
            "anchors/successor", document=quote.document_id, text=quote.text, start=quote.start
        )
        found = (Quote.model_validate(row["quote"]) for row in rows)
        return next((now for now in found if now.document_id in self.documents), None)

    async def anchored(self, text: str, floor: float, in_full: bool) -> list[tuple[Hit, Row]]:
        """The sentences near `text` that an anchor stands on, each with that claim and debate.

        It starts from the sentences, so its cost does not grow with the number of debates.
        """
        retriever = SentenceRetriever(self.store, self.embedder, self.documents, POOL)
        vector = (await self.embed([text]))[0].tolist()
        ids = await retriever.nearest(vector)
        rows = await self.store.read("anchors/latest", sentences=ids, in_full=in_full)
        by_id = {row["sentence"]: row for row in rows}
        quoted = await retriever.quoted(list(by_id), vector)
        hits = _hits([node_of(row) for row in quoted if row["cosine"] >= floor])
        return [(hit, by_id[hit.quote.id]) for hit in hits]

    async def remembered(self, role: str, text: str, floor: float) -> Hits:
        """The sentences near `text` from which `role` has made anchors in earlier debates."""
        near = _hits(await self.search().near(text, POOL, floor))
        ids = [hit.quote.id for hit in near]
        [row] = await self.store.read("anchors/remembered", sentences=ids, role=role)
        return tuple(hit for hit in near if hit.quote.id in row["sentences"])

    async def embed(self, texts: Sequence[str]) -> Vectors:
        return await asyncio.to_thread(self.embedder.embed, texts)

    async def nearest(self, text: str, k: int) -> Hits:
        return _hits(await self.search().near(text, k, -1))

    def search(self, focus: float | None = None) -> Search:
        return Search(self.store, self.embedder, self.documents, focus)

    async def evidence(self, statement: str, side: Side, focus: float | None, k: int) -> Hits:
        """The `k` sentences likeliest to settle `statement` for `side`."""
        aim: Aim = "support" if side == "for" else "refute"
        nodes = await self.search(focus).find(statement, aim, k)
        return _hits(await through(nodes, statement, Settling(reader=self.reader, aim=aim)))

    async def shortlist(self, text: str, focus: float | None, k: int) -> Hits:
        return _hits(await self.search(focus).telling(text, k))

    async def placed(self, sentences: Sequence[str]) -> Hits:
        """Those with these ids, in their order. One that is gone is left out."""
        around = await passages.around(self.store, sentences)
        known = {q.id: Hit(quote=q, score=1, passage=p.id) for p in around for q in p.quotes}
        return tuple(known[key] for key in sentences if key in known)

    async def doubts(self, cited: Quote, following: bool) -> Hits:
        """Its source's likeliest second thoughts. With `following`, the next sentences too."""
        [vector] = await self.embed([cited.text])
        await multilingual.complete(self.store, self.embedder, [cited.document_id])
        given = {"sentence": cited.id, "vector": vector.tolist(), "second": self.embedder.second}
        k = second_thoughts.FOLLOWING * following
        rows = await self.store.read("documents/following", k=k, **given)
        after = [node_of(row | {"cosine": row["score"]}) for row in rows]
        near = await self.search().near(cited.text, second_thoughts.POOL, second_thoughts.ALIKE)
        document = await passages.of_document(self.store, cited.document_id)
        notices = list(second_thoughts.notices(document, cited))[: second_thoughts.POOL]
        vectors = await self.embed([quote.text for quote in notices]) if notices else ()
        noticed = [
            node_of({"quote": quote.model_dump(), "embedding": None, "cosine": float(own @ vector)})
            for quote, own in zip(notices, vectors, strict=True)
        ]
        step = second_thoughts.SecondThoughts(
            cited=cited,
            following={node.node_id for node in after},
            noticed={quote.id for quote in notices},
        )
        return _hits(await through([*near, *after, *noticed], cited.text, step))[:1]


def _hits(nodes: Sequence[NodeWithScore]) -> Hits:
    return tuple(
        Hit(
            quote=quote_of(node),
            score=round(node.metadata["cosine"], 4),
            odds=node.metadata.get("odds"),
            section=node.metadata.get("section", ""),
            passage=node.metadata.get("passage", ""),
        )
        for node in nodes
    )
