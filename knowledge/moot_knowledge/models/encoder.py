"""Runs a BERT or DeBERTa model from huggingface.co on ONNX Runtime."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock

from moot_knowledge.models import hub
from moot_knowledge.models.checkpoint import Checkpoint

GRAPH_VERSION = 1  # raise it when onnx_graph.py changes, so that graphs are written again
# Each text is read alone, on one core: nothing is padded, and no text changes another's result.
_CORES = ThreadPoolExecutor(min(8, os.cpu_count() or 1), "encoder")
_LOADING = threading.Lock()  # or callers that start together would each load a copy


class Encoder:
    def __init__(self, repository: str, cache: Path, tokens: int, quantized: bool) -> None:
        from tokenizers import Tokenizer

        names = ["config.json", "model.safetensors", "tokenizer.json"]
        config, weights, vocabulary = hub.fetch(repository, names, cache)
        self.checkpoint = Checkpoint(config, weights)
        self._tokenizer = Tokenizer.from_file(str(vocabulary))
        self._tokenizer.enable_truncation(tokens)
        self._tokenizer.no_padding()
        revision, kind = weights.parent.name[:8], "int8" if quantized else "float32"
        graph = cache / "models" / f"{Path(repository).name}-{revision}-{kind}-{GRAPH_VERSION}.onnx"
        self._session = session(_written(graph, config, weights, quantized), threads=1)

    def run(self, texts: Sequence[str | tuple[str, str]]) -> list[Any]:
        """For each text or pair, a classifier's logits, or else the sum of its tokens' states."""
        return list(_CORES.map(self._run, texts))

    def _run(self, text: str | tuple[str, str]) -> Any:
        tokens = self._tokenizer.encode(*([text] if isinstance(text, str) else text))
        inputs = {"words": self.checkpoint.embeddings("word", tokens.ids)}
        if self.checkpoint.is_deberta:
            inputs |= _distances(len(tokens), self.checkpoint.config)
        else:
            inputs["words"] += self.checkpoint.embeddings("position", range(len(tokens)))
            inputs["words"] += self.checkpoint.embeddings("token_type", tokens.type_ids)
        return self._session.run(None, inputs)[0].sum(axis=0)


def _written(graph: Path, config: Path, weights: Path, quantized: bool) -> Path:
    graph.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(graph.with_suffix(".lock")):
        if not graph.exists():
            from moot_knowledge.models import onnx_graph

            # Opened anew, so that the pages which this reads leave memory afterwards.
            onnx_graph.write(Checkpoint(config, weights), graph.with_suffix(".part"), quantized)
            graph.with_suffix(".part").replace(graph)
    return graph


_load = cache(Encoder)


def load(repository: str, cache: Path, tokens: int, quantized: bool = False) -> Encoder:
    """A text is cut after `tokens`."""
    with _LOADING:
        return _load(repository, cache, tokens, quantized)


def session(graph: Path, threads: int = 0) -> Any:
    """With no number of `threads`, one for each core."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import, and on by default
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Idle threads would otherwise spin on the cores that the chat model needs.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_cpu_mem_arena = False
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def _distances(length: int, config: dict[str, Any]) -> dict[str, Any]:
    """DeBERTa's bucket for each two tokens: their distance when near, its logarithm when far."""
    middle = config["position_buckets"]
    near, farthest = middle // 2, config["max_position_embeddings"] - 1
    signed = np.subtract.outer(np.arange(length), np.arange(length))
    far = np.log(np.maximum(abs(signed), near) / near) / np.log(farthest / near) * (near - 1)
    buckets = np.sign(signed) * (np.minimum(abs(signed), near) + np.ceil(far).astype(np.int64))
    reach, heads = buckets.max(), config["num_attention_heads"]
    return {
        "buckets": np.broadcast_to(buckets + reach, (heads, length, length)),
        "buckets_back": np.broadcast_to(buckets.T + reach, (heads, length, length)),
        "start": np.array([middle - reach], np.int64),
        "end": np.array([middle + reach + 1], np.int64),
    }
