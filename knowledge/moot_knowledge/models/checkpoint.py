"""A BERT or DeBERTa model's published weights, read as they are needed."""

import json
from pathlib import Path
from typing import Any, cast

import numpy as np
from safetensors import safe_open


class Checkpoint:
    def __init__(self, config: Path, weights: Path) -> None:
        self.config = json.loads(config.read_text("utf-8"))
        self.is_deberta: bool = self.config["model_type"] == "deberta-v2"
        self._file = cast(Any, safe_open(weights, "np"))
        prefix = "deberta." if self.is_deberta else "bert."
        self._names = {name.removeprefix(prefix): name for name in self._file.keys()}  # noqa: SIM118

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def __getitem__(self, name: str) -> Any:
        return self._file.get_tensor(self._names[name]).astype(np.float32)

    def embeddings(self, kind: str, rows: Any) -> Any:
        """By the row, for the words' table is most of the file."""
        table = self._file.get_slice(self._names[f"embeddings.{kind}_embeddings.weight"])
        return np.array([table[row] for row in rows], dtype=np.float32)
