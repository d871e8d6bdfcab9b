"""Orders a hybrid search's candidates by how likely each is to settle the statement."""

from collections import defaultdict
from typing import NamedTuple

from llama_index.core.postprocessor.types import BaseNodePostprocessor
from llama_index.core.schema import NodeWithScore, QueryBundle

from moot_knowledge.language.detection import language_of
from moot_knowledge.search.cues import ASKS, QUANTITY
from moot_knowledge.search.lucene import stems, terms

FULL_LENGTH = 15  # words


class Weights(NamedTuple):
    """Beside a weight of 1 for the cosine. Fitted on the benchmark's tuning claims, and rounded."""

    title: float
    bm25: float
    covered: float  # the share of the query's words that the sentence or its title has
    figure: float
    best_of_title: float = 0.4  # a finding often leaves its subject to the sentences around it
    echo: float = -0.3  # one that only restates its title adds nothing to it
    asks: float = -0.3
    missing_word: float = -0.015


SUPPORT = Weights(title=0.35, bm25=0.3, covered=0.5, figure=0)
# A refutation shares fewer words with a statement, and more often gives a figure.
REFUTE = Weights(title=0.25, bm25=0.15, covered=0.35, figure=0.08)


class ArgumentScore(BaseNodePostprocessor):
    weights: Weights = SUPPORT

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        query = query_bundle.query_str if query_bundle else ""
        language = language_of(query)
        wanted = stems(query, language)
        matches = [
            (n, n.metadata["quote"]["title"], self._match(n, wanted, language)) for n in nodes
        ]
        best: dict[str, float] = defaultdict(float)
        for _, title, match in matches:
            best[title] = max(best[title], match)
        for node, title, match in matches:
            node.score = match + self.weights.best_of_title * best[title] + self._worth(node)
        return sorted(nodes, key=lambda node: (-node.get_score(), node.node_id))

    def _match(self, node: NodeWithScore, wanted: set[str], language: str) -> float:
        found, weights = node.metadata, self.weights
        shared = wanted & stems(f"{node.text} {found['quote']['title']}", language)
        return float(
            found["cosine"]
            + weights.title * found["title"]
            + weights.bm25 * found["bm25"]
            + weights.covered * len(shared) / max(len(wanted), 1)
        )

    def _worth(self, node: NodeWithScore) -> float:
        text, weights = node.text, self.weights
        words = max(len(text.split()), len(terms(text)))  # Chinese has no spaces
        return float(
            weights.echo * node.metadata["echo"]
            + weights.figure * bool(QUANTITY.search(text))
            + weights.asks * bool(ASKS.search(text))
            + weights.missing_word * max(0, FULL_LENGTH - words)
        )
