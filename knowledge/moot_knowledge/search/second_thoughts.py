"""What a source says further of its own sentence: a correction, another cause, or a limit."""

from collections.abc import Iterator, Sequence

from llama_index.core.postprocessor.types import BaseNodePostprocessor
from llama_index.core.schema import NodeWithScore, QueryBundle

from moot_graph.quote import Quote
from moot_knowledge.passages import Passage
from moot_knowledge.search import cues
from moot_knowledge.search.retrievers import quote_of

POOL = 20
FOLLOWING = 2
MARKS = "*_[]().: "
ALIKE = 0.6  # the cosine at which a sentence from afar speaks of the same thing


def notices(document: Sequence[Passage], cited: Quote) -> Iterator[Quote]:
    """What opens as a correction does. "The figure above is wrong" is like no sentence."""
    for passage in document:
        headed = any(cues.CORRECTS.fullmatch(heading) for heading in passage.headings[-1:])
        whole = headed or cues.CORRECTS.match(passage.text.lstrip(MARKS))
        for quote in passage.quotes:
            words = quote.text.strip(MARKS)
            is_label = cues.CORRECTS.fullmatch(words)
            if (whole or cues.CORRECTS.match(words)) and quote.id != cited.id and not is_label:
                yield quote


class SecondThoughts(BaseNodePostprocessor):
    """Keeps what the source of `cited` said after it, the likeliest to take it back first."""

    cited: Quote
    following: set[str]  # the ids of the next sentences, which need not be alike
    noticed: set[str]  # nor need those of its document's notices

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        kept = {node.node_id: node for node in nodes if self._is_later(node)}
        for node in kept.values():
            said = f"{node.text} {quote_of(node).title}"
            corrects = node.node_id in self.noticed or cues.CORRECTS.search(said)
            concedes = node.node_id in self.following and cues.CONCEDES.search(node.text)
            cosine = node.metadata["cosine"]
            node.score = node.metadata["cosine"] = cosine + bool(corrects) + 0.7 * bool(concedes)
        return sorted(kept.values(), key=lambda node: (-node.get_score(), node.node_id))

    def _is_later(self, node: NodeWithScore) -> bool:
        quote, cited = quote_of(node), self.cited
        if node.node_id in self.following | self.noticed:
            return True
        if node.metadata["cosine"] < ALIKE or quote.text == cited.text:
            return False
        if quote.document == cited.document:
            return False  # a document says its result again, which is no second thought
        return quote.source == cited.source and (quote.date or "") > (cited.date or "")
