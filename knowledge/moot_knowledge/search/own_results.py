"""Puts a document's own results above its aims, its methods and what it says of others."""

import asyncio

from llama_index.core.postprocessor.types import BaseNodePostprocessor
from llama_index.core.schema import NodeWithScore, QueryBundle

from moot_graph.storage.store import Store
from moot_knowledge import passages
from moot_knowledge.passages import Passage
from moot_knowledge.search import cues

DEPTH = 120
LONG = 60  # words. A longer sentence takes the time of two


class OwnResults(BaseNodePostprocessor):
    """Keeps the first `DEPTH` nodes, with their `passage` and `section` in their metadata."""

    store: Store
    loop: asyncio.AbstractEventLoop  # the store's
    cued: bool = True

    async def _apostprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        kept = {node.node_id: node for node in nodes[:DEPTH]}
        for passage in await passages.around(self.store, kept):
            for quote in (quote for quote in passage.quotes if quote.id in kept):
                node = kept[quote.id]
                node.metadata["quote"] = quote.model_dump()  # a row has its caption now
                node.metadata["passage"] = passage.id
                node.metadata["section"] = " / ".join(_sections(passage))
                node.score = node.get_score() + self.cued * _worth(quote.text, passage)
        return sorted(kept.values(), key=lambda node: -node.get_score())

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        """For other threads."""
        return asyncio.run_coroutine_threadsafe(self._apostprocess_nodes(nodes), self.loop).result()


def _sections(passage: Passage) -> list[str]:
    title = passage.sentences[0].title.casefold()
    return [heading for heading in passage.headings if not title.startswith(heading.casefold())]


def _worth(text: str, passage: Passage) -> float:
    """On the scale of `ArgumentScore`."""
    section = " ".join(_sections(passage))
    return (
        0.2 * bool(cues.QUANTITY.search(text))
        + 0.15 * bool(cues.COMPARISON.search(text))
        + 0.2 * bool(cues.RESULTS.search(section))
        + 0.15 * bool(cues.DIGEST.search(section))
        - 0.4 * bool(cues.LEAD_UP.search(section))
        - 0.3 * bool(cues.CITATION.search(text))
        - 0.15 * bool(cues.AHEAD.search(text))
        - 0.005 * max(0, len(text.split()) - LONG)
    )
