"""A BERT encoder's forward pass in numpy.

Its makers publish weights for PyTorch, which would pull gigabytes of CUDA packages.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

WORDS = "embeddings.word_embeddings.weight"


class Bert:
    prefix = ""  # of the weights' names

    def __init__(self, config: Path, weights: Path) -> None:
        self.config = json.loads(config.read_text("utf-8"))
        file: Any = safe_open(weights, "np")
        names = {name.removeprefix(self.prefix): name for name in file.keys()}  # noqa: SIM118
        self._words = file.get_slice(names.pop(WORDS))  # most of the file, so read by the row
        self._w = {short: file.get_tensor(n).astype(np.float32) for short, n in names.items()}
        self._layers = [f"encoder.layer.{n}" for n in range(self.config["num_hidden_layers"])]

    def states(self, ids: Any, mask: Any, segments: Any = 0) -> Any:
        """Each token's last state, for a padded batch. `segments` tell a pair's texts apart."""
        x = np.array([[self._words[n] for n in row] for row in ids.tolist()], dtype=np.float32)
        x = self._norm(self._placed(x, segments), "embeddings")
        for layer in self._layers:
            attended = self._dense(self._attend(x, mask, layer), f"{layer}.attention.output.dense")
            x = self._norm(x + attended, f"{layer}.attention.output")
            inner = gelu(self._dense(x, f"{layer}.intermediate.dense"))
            x = self._norm(x + self._dense(inner, f"{layer}.output.dense"), f"{layer}.output")
        return x

    def _placed(self, x: Any, segments: Any) -> Any:
        positions = self._w["embeddings.position_embeddings.weight"][: x.shape[1]]
        return x + positions + self._w["embeddings.token_type_embeddings.weight"][segments]

    def _attend(self, x: Any, mask: Any, layer: str) -> Any:
        query, key, value = (self._project(x, layer, part) for part in ("query", "key", "value"))
        scores = np.where(mask[:, None, None], self._scores(query, key, layer), -np.inf)
        return (softmax(scores) @ value).swapaxes(1, 2).reshape(x.shape)

    def _scores(self, query: Any, key: Any, layer: str) -> Any:
        return query @ key.swapaxes(2, 3) / key.shape[-1] ** 0.5

    def _project(self, x: Any, layer: str, part: str) -> Any:
        """Shaped batch, head, token, feature."""
        heads = (*x.shape[:2], self.config["num_attention_heads"], -1)
        return self._dense(x, f"{layer}.attention.self.{part}").reshape(heads).swapaxes(1, 2)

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


def gelu(x: Any) -> Any:
    return 0.5 * x * (1 + np.tanh(x * (0.7978846 + 0.0356774 * x * x)))
