"""The LlamaIndex retriever over Neo4j's indexes, for the sentences of the given documents.

A node's metadata holds its `quote`, its `cosine` to the query, and its title's cosines to the
query (`title`) and to the sentence (`echo`).
"""

import asyncio

from llama_index.core.retrievers import BaseRetriever
from llama_index.core.schema import NodeWithScore, QueryBundle, TextNode

from moot_graph.quote import Quote
from moot_graph.storage.store import Row, Store
from moot_knowledge.collections import multilingual
from moot_knowledge.models.embeddings import Embedder
from moot_knowledge.search import lucene

OVERFETCH = 2
MIN_FETCH = 200  # the index searches only as widely as it is asked to
MAX_FETCH = 4000
UNSEEN = 0.7  # a sentence outside the best matches is taken to score this share of the last


class SentenceRetriever(BaseRetriever):
    """The `k` nearest sentences by cosine, which is their score, each with its embedding.

    With `words`, also the `k` best by BM25. The metadata then adds `bm25`, as a share of the best,
    and the embeddings stay in Neo4j: sending them would double the time.
    """

    def __init__(
        self, store: Store, embedder: Embedder, documents: list[str], k: int, words: bool = False
    ) -> None:
        super().__init__()
        self._store, self._embedder, self._documents, self._k = store, embedder, documents, k
        self._words, self._loop = words, asyncio.get_running_loop()

    async def _aretrieve(self, query_bundle: QueryBundle) -> list[NodeWithScore]:
        vector, matches = await asyncio.gather(
            self._vector(query_bundle), self._matches(query_bundle.query_str)
        )
        ids = list(dict.fromkeys([*await self.nearest(vector), *matches]))
        rows = await self.quoted(ids, vector)
        unseen = UNSEEN * min(matches.values()) if len(matches) == self._k else 0
        return [node_of(row | {"bm25": matches.get(row["quote"]["id"], unseen)}) for row in rows]

    async def quoted(self, ids: list[str], vector: list[float]) -> list[Row]:
        given = {"ids": ids, "vector": vector, "second": self._embedder.second}
        [found] = await self._store.read("search/quotes", embeddings=not self._words, **given)
        rows: list[Row] = found["rows"]
        # Stable, so that equal sentences come in the same order whichever way they were found.
        rows.sort(key=lambda row: (-row["cosine"], row["quote"]["document"], row["quote"]["start"]))
        return rows

    def _retrieve(self, query_bundle: QueryBundle) -> list[NodeWithScore]:
        """For other threads: the driver belongs to the loop that opened it."""
        return asyncio.run_coroutine_threadsafe(self._aretrieve(query_bundle), self._loop).result()

    async def _vector(self, query: QueryBundle) -> list[float]:
        vectors = await asyncio.to_thread(self._embedder.embed, [query.query_str])
        return list(vectors[0].tolist())

    async def nearest(self, vector: list[float]) -> list[str]:
        """Asks the index for more until `k` pass the filter. Where few do, it scores them all."""
        await multilingual.complete(self._store, self._embedder, self._documents)
        given = {"documents": self._documents, "vector": vector, "k": self._k}
        given["second"] = self._embedder.second
        fetch = max(MIN_FETCH, OVERFETCH * self._k)
        while fetch <= MAX_FETCH:
            [row] = await self._store.read("search/indexed", fetch=fetch, **given)
            if len(row["ids"]) == self._k:
                return list(row["ids"])
            fetch = OVERFETCH * fetch * self._k // max(len(row["ids"]), 1)
        [row] = await self._store.read("search/exact", **given)
        return list(row["ids"])

    async def _matches(self, text: str) -> dict[str, float]:
        if not (self._words and (query := lucene.query(text))):
            return {}
        given = {"documents": self._documents, "query": query, "k": self._k}
        [found] = await self._store.read("search/words", **given)
        return {key: score / found["matches"][0][1] for key, score in found["matches"]}


def node_of(row: Row) -> NodeWithScore:
    quote, embedding = row["quote"], row.pop("embedding")
    node = TextNode(id_=quote["id"], text=quote["text"], embedding=embedding, metadata=row)
    return NodeWithScore(node=node, score=row["cosine"])


def quote_of(node: NodeWithScore) -> Quote:
    return Quote.model_validate(node.metadata["quote"])
