"""A DeBERTa-v3 classifier: BERT, with relative positions in place of absolute ones."""

from pathlib import Path
from typing import Any

import numpy as np

from moot_knowledge.models.bert import Bert, gelu

# Up to this distance the model's relative positions are exact, and need no log buckets.
MAX_TOKENS = 128


class Deberta(Bert):
    prefix = "deberta."

    def __init__(self, config: Path, weights: Path) -> None:
        super().__init__(config, weights)
        table = self._norm(self._w["encoder.rel_embeddings.weight"], "encoder")
        middle = len(table) // 2
        near = table[None, middle - MAX_TOKENS : middle + MAX_TOKENS]
        self._positions = {
            (layer, part): self._project(near, layer, part).swapaxes(2, 3)
            for layer in self._layers
            for part in ("query", "key")
        }

    def logits(self, ids: Any, mask: Any) -> Any:
        """For a padded batch of token ids."""
        first = self.states(ids, mask)[:, 0]
        return self._dense(gelu(self._dense(first, "pooler.dense")), "classifier")

    def _placed(self, x: Any, segments: Any) -> Any:
        return x

    def _scores(self, query: Any, key: Any, layer: str) -> Any:
        length = key.shape[2]
        near = slice(MAX_TOKENS - length, MAX_TOKENS + length)
        i, j = np.indices((length, length))
        scores = query @ key.swapaxes(2, 3)
        scores += (query @ self._positions[layer, "key"][..., near])[..., i, i - j + length]
        scores += (key @ self._positions[layer, "query"][..., near])[..., j, i - j + length]
        return scores / (3 * key.shape[-1]) ** 0.5

    def _project(self, x: Any, layer: str, part: str) -> Any:
        return super()._project(x, layer, f"{part}_proj")
