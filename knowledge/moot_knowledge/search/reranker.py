"""A cross-encoder's second opinion on the best candidates. It needs sentence-transformers."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from llama_index.core.postprocessor.types import BaseNodePostprocessor
from llama_index.core.schema import NodeWithScore, QueryBundle

from moot_graph.errors import BadInput, MootError, one_line
from moot_knowledge.models import hub

Pairs = list[tuple[str, str]]
MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
FILES = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")
MAX_TOKENS = 256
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
        logits = model(self.cache)([(query_bundle.query_str, text) for text in texts])
        for node, logit in zip(kept, logits, strict=True):
            node.score = node.get_score() + WEIGHT * logit
        return sorted(kept, key=lambda node: -node.get_score())


@cache
def model(folder: Path) -> Callable[[Pairs], list[float]]:
    try:
        from sentence_transformers import CrossEncoder
    except ImportError as error:
        raise BadInput(
            "Reranking needs sentence-transformers. "
            'Install it with `pip install ".[sentence-transformers]"` in moot\'s folder.'
        ) from error
    place = hub.fetch(MODEL, FILES, folder)[0].parent
    try:
        loaded = CrossEncoder(str(place), max_length=MAX_TOKENS)
    except (OSError, ValueError) as error:
        raise MootError(
            f"Could not load {MODEL}: {one_line(error, 120)}. Delete {place}."
        ) from error
    return lambda pairs: [*map(float, loaded.predict(pairs, batch_size=8, show_progress_bar=False))]
