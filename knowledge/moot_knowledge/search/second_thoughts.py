"""What a source says further of its own sentence: a correction, another cause, or a limit."""

from llama_index.core.postprocessor.types import BaseNodePostprocessor
from llama_index.core.schema import NodeWithScore, QueryBundle

from moot_graph.quote import Quote
from moot_knowledge.search import cues
from moot_knowledge.search.retrievers import quote_of

POOL = 20
FOLLOWING = 2
ALIKE = 0.6  # the cosine at which a sentence from afar speaks of the same thing


class SecondThoughts(BaseNodePostprocessor):
    """Keeps what the source of `cited` said after it, the likeliest to take it back first."""

    cited: Quote
    following: set[str]  # the ids of the next sentences, which need not be alike

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        kept = {node.node_id: node for node in nodes if self._is_later(node)}
        for node in kept.values():
            corrects = cues.CORRECTS.search(f"{node.text} {quote_of(node).title}")
            concedes = node.node_id in self.following and cues.CONCEDES.search(node.text)
            cosine = node.metadata["cosine"]
            node.score = node.metadata["cosine"] = cosine + bool(corrects) + 0.7 * bool(concedes)
        return sorted(kept.values(), key=lambda node: (-node.get_score(), node.node_id))

    def _is_later(self, node: NodeWithScore) -> bool:
        quote, cited = quote_of(node), self.cited
        if node.node_id in self.following:
            return True
        if node.metadata["cosine"] < ALIKE or quote.text == cited.text:
            return False
        if quote.document == cited.document:
            return quote.start > cited.start
        return quote.source == cited.source and (quote.date or "") > (cited.date or "")
