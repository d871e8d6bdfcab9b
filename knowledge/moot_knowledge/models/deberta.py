"""A DeBERTa-v3 classifier's forward pass in numpy.

Its makers publish weights for PyTorch, which would pull gigabytes of CUDA packages.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

# Up to this distance the model's relative positions are exact, and need no log buckets.
MAX_TOKENS = 128
WORDS = "deberta.embeddings.word_embeddings.weight"


class Deberta:
    def __init__(self, config: Path, weights: Path) -> None:
        self.config = json.loads(config.read_text("utf-8"))
        file: Any = safe_open(weights, "np")
        self._words = file.get_slice(WORDS)  # half of the file, so it is read by the row
        names = [name for name in file.keys() if name != WORDS]  # noqa: SIM118
        self._w = {n.removeprefix("deberta."): file.get_tensor(n).astype(np.float32) for n in names}
        table = self._norm(self._w["encoder.rel_embeddings.weight"], "encoder")
        middle = len(table) // 2
        near = table[None, middle - MAX_TOKENS : middle + MAX_TOKENS]
        self._layers = [f"encoder.layer.{n}" for n in range(self.config["num_hidden_layers"])]
        self._positions = {
            (layer, part): self._project(near, layer, part).swapaxes(2, 3)
            for layer in self._layers
            for part in ("query", "key")
        }

    def logits(self, ids: Any, mask: Any) -> Any:
        """For a padded batch of token ids."""
        x = np.array([[self._words[n] for n in row] for row in ids.tolist()], dtype=np.float32)
        x = self._norm(x, "embeddings")
        for layer in self._layers:
            attended = self._dense(self._attend(x, mask, layer), f"{layer}.attention.output.dense")
            x = self._norm(x + attended, f"{layer}.attention.output")
            inner = _gelu(self._dense(x, f"{layer}.intermediate.dense"))
            x = self._norm(x + self._dense(inner, f"{layer}.output.dense"), f"{layer}.output")
        return self._dense(_gelu(self._dense(x[:, 0], "pooler.dense")), "classifier")

    def _attend(self, x: Any, mask: Any, layer: str) -> Any:
        query, key, value = (self._project(x, layer, part) for part in ("query", "key", "value"))
        length = x.shape[1]
        near = slice(MAX_TOKENS - length, MAX_TOKENS + length)
        i, j = np.indices((length, length))
        scores = query @ key.swapaxes(2, 3)
        scores += (query @ self._positions[layer, "key"][..., near])[..., i, i - j + length]
        scores += (key @ self._positions[layer, "query"][..., near])[..., j, i - j + length]
        scores = np.where(mask[:, None, None], scores / (3 * key.shape[-1]) ** 0.5, -np.inf)
        return (softmax(scores) @ value).swapaxes(1, 2).reshape(x.shape)

    def _project(self, x: Any, layer: str, part: str) -> Any:
        """Shaped batch, head, token, feature."""
        heads = (*x.shape[:2], self.config["num_attention_heads"], -1)
        return self._dense(x, f"{layer}.attention.self.{part}_proj").reshape(heads).swapaxes(1, 2)

    def _dense(self, x: Any, name: str) -> Any:
        flat = x.reshape(-1, x.shape[-1]) @ self._w[f"{name}.weight"].T
        flat += self._w[f"{name}.bias"]
        return flat.reshape(*x.shape[:-1], -1)

    def _norm(self, x: Any, name: str) -> Any:
        x = x - x.mean(-1, keepdims=True)
        x /= np.sqrt((x * x).mean(-1, keepdims=True) + self.config["layer_norm_eps"])
        return x * self._w[f"{name}.LayerNorm.weight"] + self._w[f"{name}.LayerNorm.bias"]


def softmax(x: Any) -> Any:
    powers = np.exp(x - x.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)


def _gelu(x: Any) -> Any:
    return 0.5 * x * (1 + np.tanh(x * (0.7978846 + 0.0356774 * x * x)))
