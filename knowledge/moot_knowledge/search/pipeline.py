"""Every search: one retriever, then a list of LlamaIndex postprocessors, called steps."""

import asyncio
from dataclasses import dataclass
from typing import Literal

from llama_index.core.postprocessor import SimilarityPostprocessor
from llama_index.core.postprocessor.types import BaseNodePostprocessor
from llama_index.core.schema import NodeWithScore

from moot_graph.storage.store import Store
from moot_knowledge.language.detection import language_of
from moot_knowledge.models.embeddings import Embedder
from moot_knowledge.search import negation, scores
from moot_knowledge.search.floors import default_focus
from moot_knowledge.search.own_results import OwnResults
from moot_knowledge.search.reranker import DEPTH, Rerank
from moot_knowledge.search.retrievers import SentenceRetriever
from moot_knowledge.search.selection import AcrossSources, Focus, Neighbours

Aim = Literal["support", "refute"]
Nodes = list[NodeWithScore]
POOL = 100  # candidates from each index
SAME_DOCUMENT = 0.12  # what a sentence of a shortlist loses for each one taken from its document


@dataclass(frozen=True)
class Search:
    """Over the documents with these ids. `focus` is the cosine that `find` asks of a sentence."""

    store: Store
    embedder: Embedder
    documents: list[str]
    focus: float | None = None

    async def near(self, text: str, k: int, floor: float, *steps: BaseNodePostprocessor) -> Nodes:
        """What `steps` make of the `k` nearest sentences that reach `floor`."""
        return await self._run(
            text, k, False, SimilarityPostprocessor(similarity_cutoff=floor), *steps
        )

    async def find(self, text: str, aim: Aim, k: int, rerank: bool = False) -> Nodes:
        """The `k` sentences likeliest to support or to refute `text`."""
        refute = aim == "refute"
        return await self._run(
            negation.opposite(text) if refute else text,
            max(POOL, 2 * k),
            True,
            self._focused(),
            scores.ArgumentScore(weights=scores.REFUTE if refute else scores.SUPPORT),
            *[Rerank(cache=self.embedder.cache, depth=max(DEPTH, 2 * k))] * rerank,
            AcrossSources(k=k),
            Neighbours(store=self.store, loop=asyncio.get_running_loop()),
        )

    async def telling(self, text: str, k: int, cued: bool = True) -> Nodes:
        """The `k` sentences that a reader with time for no more should see, on whichever side."""
        english = language_of(text) == "en"
        return await self._run(
            text,
            POOL,
            True,
            self._focused(),
            scores.ArgumentScore(weights=scores.REFUTE),
            OwnResults(store=self.store, loop=asyncio.get_running_loop(), cued=cued),
            *[Rerank(cache=self.embedder.cache, depth=max(DEPTH, 2 * k))] * english,
            AcrossSources(k=k, again=SAME_DOCUMENT, by_document=True),
        )

    def _focused(self) -> Focus:
        return Focus(floor=default_focus(self.embedder.model) if self.focus is None else self.focus)

    async def _run(self, text: str, k: int, words: bool, *steps: BaseNodePostprocessor) -> Nodes:
        retriever = SentenceRetriever(self.store, self.embedder, self.documents, k, words)
        return await through(await retriever.aretrieve(text), text, *steps)


async def through(nodes: Nodes, text: str, *steps: BaseNodePostprocessor) -> Nodes:
    for step in steps:
        nodes = nodes and await step.apostprocess_nodes(nodes, query_str=text)
    return nodes
