"""Steps of a search that look for what tells against one cited sentence."""

from datetime import date

from llama_index.core.postprocessor.types import BaseNodePostprocessor
from llama_index.core.schema import NodeWithScore, QueryBundle

from moot_graph.quote import Quote
from moot_knowledge.language import kinds
from moot_knowledge.language.tone import CONCEDES, UNWANTED, WANTED, objection, same_outcome, tone
from moot_knowledge.models.entailment import Reader
from moot_knowledge.proof.wording import CAUSAL, only_sequence
from moot_knowledge.search.retrievers import quote_of
from moot_knowledge.search.side_order import worth

CONTRADICTS = -0.5


class AgainstOneQuote(BaseNodePostprocessor):
    """Scores each sentence as counter-evidence: a source repeating itself is none."""

    cited: Quote
    subject: str
    as_of: date
    known: set[str]  # the ids of sentences that are offered anyway

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        return [
            NodeWithScore(node=node.node, score=node.get_score() + self._bonus(quote))
            for node in nodes
            if node.node_id not in self.known and self._could_object(quote := quote_of(node))
        ]

    def _could_object(self, quote: Quote) -> bool:
        said, cited = quote.text, self.cited.text
        if said == cited or not (self._explains(quote) or same_outcome(cited, said, self.subject)):
            return False
        if quote.source == self.cited.source:
            return bool(CONCEDES.search(said))
        # One that tells the same news can object only by giving it another cause.
        agrees = tone(said) == tone(cited) != 0
        results = all(kinds.possible_kinds(q)[0] == "result" for q in (quote, self.cited))
        return not agrees or bool(results and CAUSAL.search(said))

    def _explains(self, quote: Quote) -> bool:
        """Whether it gives a cause for a like result, where the cited one gives none."""
        said, cited = quote.text, self.cited.text
        like = all(
            bool(sort.search(said)) == bool(sort.search(cited)) for sort in (WANTED, UNWANTED)
        )
        caused = kinds.possible_kinds(quote) == ("result",) and bool(CAUSAL.search(said))
        return like and caused and only_sequence(cited) and objection(self.cited, quote) == "cause"

    def _bonus(self, quote: Quote) -> float:
        return (
            worth(quote, self.as_of)
            + 0.08 * (tone(quote.text) * tone(self.cited.text) < 0)
            + 0.2 * self._explains(quote)
            + 0.04 * ((quote.date or "") > (self.cited.date or ""))
            - 0.1 * (quote.source == self.cited.source)
        )


class Disagreeing(BaseNodePostprocessor):
    """Drops what is offered as a contradiction of `cited` but is not read as one."""

    reader: Reader
    cited: Quote

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        contrary = [n for n in nodes if objection(self.cited, quote_of(n)) == "contrary"]
        leans = self.reader.leans([node.text for node in contrary], self.cited.text)
        for node, lean in zip(contrary, leans, strict=True):
            node.metadata["lean"] = lean
        return [node for node in nodes if node.metadata.get("lean", -1) <= CONTRADICTS]
