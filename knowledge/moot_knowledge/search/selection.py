"""LlamaIndex postprocessors that choose among scored sentences, and add what follows each."""

import asyncio
from collections import Counter

from llama_index.core.postprocessor.types import BaseNodePostprocessor
from llama_index.core.schema import NodeWithScore, QueryBundle

from moot_graph.storage.store import Store
from moot_knowledge.language.detection import language_of
from moot_knowledge.search.lucene import stems
from moot_knowledge.search.retrievers import quote_of

SAME_SOURCE = 0.02  # what a sentence loses for each one already taken from its source
GAP = 12  # characters between neighbours: room for a line break and a list's marker


class Focus(BaseNodePostprocessor):
    """Drops what is off the subject. One with all the query's words stays: names embed badly."""

    floor: float

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        query = query_bundle.query_str if query_bundle else ""
        language = language_of(query)
        wanted = stems(query, language)
        return [
            node
            for node in nodes
            if node.metadata["cosine"] >= self.floor
            or (wanted and wanted <= stems(node.text, language))
        ]


class AcrossSources(BaseNodePostprocessor):
    """Takes the best `k`, each wording once, marking down a source that has been heard."""

    k: int
    again: float = SAME_SOURCE
    by_document: bool = False  # six papers of one journal are then six sources

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        left = [(node, self._source(node), node.text.casefold().split()) for node in nodes]
        heard: Counter[str] = Counter()
        taken: list[NodeWithScore] = []
        while left and len(taken) < self.k:
            scores = [node.get_score() - self.again * heard[source] for node, source, _ in left]
            node, source, wording = left[scores.index(max(scores))]
            taken.append(NodeWithScore(node=node.node, score=max(scores)))
            heard[source] += 1
            left = [other for other in left if other[2] != wording]
        return taken

    def _source(self, node: NodeWithScore) -> str:
        quote = quote_of(node)
        return quote.document if self.by_document else quote.source


class Neighbours(BaseNodePostprocessor):
    """Puts the next sentence in the metadata, as `after`. A quote has the one before it."""

    store: Store
    loop: asyncio.AbstractEventLoop  # the store's

    async def _apostprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        rows = await self.store.read("search/after", ids=[n.node_id for n in nodes], gap=GAP)
        after = {row["id"]: row["text"] for row in rows}
        for node in nodes:
            node.metadata["after"] = " ".join(after.get(node.node_id, "").split())
        return nodes

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        """For other threads."""
        return asyncio.run_coroutine_threadsafe(self._apostprocess_nodes(nodes), self.loop).result()
