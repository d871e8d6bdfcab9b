"""Sentences as unit vectors: MiniLM through ONNX, or any model through sentence-transformers."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from moot_graph.errors import BadInput, MootError, one_line
from moot_knowledge.models import hub

Backend = Literal["onnx", "sentence-transformers"]
Vectors = NDArray[np.float32]
Encode = Callable[[list[str]], Vectors]

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MINILM_ONNX = "Xenova/all-MiniLM-L6-v2"
MINILM_TOKENS = 256
MINILM_DIMENSIONS = 384
TOKENS_AT_ONCE = 1024
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# The well-known families. Of any other model, nothing is claimed.
ENGLISH_ONLY = re.compile(
    r"(?:^|/)(?:all-|multi-qa-|msmarco-|paraphrase-(?:MiniLM|mpnet)|e5-(?:small|base|large))|-en\b"
)


@dataclass(frozen=True)
class Embedder:
    """The model is loaded by the first call to `embed`."""

    cache: Path
    model: str = MINILM
    library: bool = False  # use sentence-transformers even for MiniLM, as for a GPU

    @property
    def backend(self) -> Backend:
        return "sentence-transformers" if self.library or self.model != MINILM else "onnx"

    @property
    def english_only(self) -> bool:
        return bool(ENGLISH_ONLY.search(self.model))

    def embed(self, texts: Sequence[str]) -> Vectors:
        vectors = self._encode(list(texts))
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    @cached_property
    def _encode(self) -> Encode:
        return _onnx(self.cache) if self.backend == "onnx" else _library(self.model, self.cache)


def _onnx(cache: Path) -> Encode:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import, and on by default
    import onnxruntime
    from tokenizers import Tokenizer

    weights, vocabulary = hub.fetch(MINILM_ONNX, ["onnx/model.onnx", "tokenizer.json"], cache)
    tokenizer = Tokenizer.from_file(str(vocabulary))
    tokenizer.enable_truncation(MINILM_TOKENS)
    tokenizer.no_padding()
    options = onnxruntime.SessionOptions()
    # Idle threads would otherwise spin on the cores that the chat model needs.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = False
    session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])

    def run(rows: list[list[int]]) -> Vectors:
        ids = np.zeros((len(rows), len(rows[0])), dtype=np.int64)
        mask = np.zeros_like(ids)
        for n, row in enumerate(rows):
            ids[n, : len(row)], mask[n, : len(row)] = row, 1
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        states = session.run(None, inputs)[0]
        return np.asarray((states * mask[..., None]).sum(axis=1), dtype=np.float32)

    def encode(texts: list[str]) -> Vectors:
        # Longest first and a fixed number of tokens a batch: little padding, and level memory.
        rows = [tokenizer.encode(text).ids for text in texts]
        order = sorted(range(len(rows)), key=lambda n: -len(rows[n]))
        vectors = np.empty((len(rows), MINILM_DIMENSIONS), dtype=np.float32)
        start = 0
        while start < len(order):
            batch = order[start : start + TOKENS_AT_ONCE // len(rows[order[start]])]
            vectors[batch] = run([rows[n] for n in batch])
            start += len(batch)
        return vectors

    return encode


def _library(name: str, cache: Path) -> Encode:
    try:
        from sentence_transformers import SentenceTransformer
    except ImportError as error:
        raise BadInput(
            f"Embedding with {name} needs sentence-transformers. "
            'Install it with `pip install ".[sentence-transformers]"` in moot\'s folder.'
        ) from error
    try:
        model = SentenceTransformer(name, cache_folder=str(cache / "hub"))
    except (OSError, ValueError) as error:
        raise MootError(
            f"Could not load {name}: {one_line(error, 120)}. Check MOOT_EMBEDDING_MODEL."
        ) from error
    return lambda texts: np.asarray(model.encode(texts, show_progress_bar=False), dtype=np.float32)
