"""A cheap first pass over a search's results, so that each side brings its best."""

from llama_index.core.postprocessor.types import BaseNodePostprocessor
from llama_index.core.schema import NodeWithScore, QueryBundle

from moot_knowledge.models.entailment import Reader
from moot_knowledge.search.pipeline import Aim

ODDS_WEIGHT = 0.03  # on the scale of the search's scores


class Settling(BaseNodePostprocessor):
    """Lifts what the entailment model reads as on the aim's side, and keeps its `odds`."""

    reader: Reader
    aim: Aim

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        statement = query_bundle.query_str if query_bundle else ""
        read = self.reader.odds([node.text for node in nodes], statement)
        for node, odds in zip(nodes, read, strict=True):
            node.metadata["odds"] = odds
            node.score = node.get_score() + ODDS_WEIGHT * odds[self.aim == "refute"]
        return sorted(nodes, key=NodeWithScore.get_score, reverse=True)
