"""A cross-encoder's second opinion on the best candidates."""

from pathlib import Path

from llama_index.core.postprocessor.types import BaseNodePostprocessor
from llama_index.core.schema import NodeWithScore, QueryBundle

from moot_knowledge.models import relevance

DEPTH = 30
WEIGHT = 0.03  # of a logit, which runs from about -11 to 11


class Rerank(BaseNodePostprocessor):
    """Keeps the first `depth` nodes, and adds the model's score to theirs.

    LlamaIndex's own reranker replaces the score, which here finds fewer refutations.
    """

    cache: Path
    depth: int = DEPTH

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        if query_bundle is None:
            raise ValueError("Reranking needs the query.")
        kept = nodes[: self.depth]
        texts = [f"{node.metadata['quote']['title']}. {node.text}" for node in kept]
        logits = relevance.logits(query_bundle.query_str, texts, self.cache)
        for node, logit in zip(kept, logits, strict=True):
            node.score = node.get_score() + WEIGHT * logit
        return sorted(kept, key=lambda node: -node.get_score())
