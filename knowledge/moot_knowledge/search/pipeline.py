"""One search from end to end: aim, retrieve, focus, score, rerank, vary, add context."""

import asyncio
from dataclasses import dataclass
from typing import Literal

from llama_index.core.postprocessor.types import BaseNodePostprocessor
from llama_index.core.schema import NodeWithScore

from moot_graph.storage.store import Store
from moot_knowledge.models.embeddings import Embedder
from moot_knowledge.search import negation, scores
from moot_knowledge.search.reranker import DEPTH, Rerank
from moot_knowledge.search.retrievers import HybridRetriever
from moot_knowledge.search.selection import AcrossSources, Focus, Neighbours

Aim = Literal["support", "refute"]
POOL = 100  # candidates from each index


@dataclass(frozen=True)
class Search:
    """Over the documents with these ids. `focus` is the cosine that a sentence must reach."""

    store: Store
    embedder: Embedder
    documents: list[str]
    focus: float

    async def find(self, text: str, aim: Aim, k: int, rerank: bool = False) -> list[NodeWithScore]:
        query = negation.opposite(text) if aim == "refute" else text
        steps: list[BaseNodePostprocessor] = [
            Focus(floor=self.focus),
            scores.ArgumentScore(weights=scores.REFUTE if aim == "refute" else scores.SUPPORT),
            *[Rerank(cache=self.embedder.cache, depth=max(DEPTH, 2 * k))] * rerank,
            AcrossSources(k=k),
            Neighbours(store=self.store, loop=asyncio.get_running_loop()),
        ]
        retriever = HybridRetriever(self.store, self.embedder, self.documents, max(POOL, 2 * k))
        nodes = await retriever.aretrieve(query)
        for step in steps:
            nodes = await step.apostprocess_nodes(nodes, query_str=query)
        return nodes
