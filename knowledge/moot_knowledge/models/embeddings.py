"""Sentences as unit vectors: two small models without PyTorch, or any by sentence-transformers."""

import asyncio
import re
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from moot_graph.errors import BadInput, MootError, one_line
from moot_knowledge.language.detection import language_of
from moot_knowledge.models import encoder, hub

Backend = Literal["onnx", "sentence-transformers"]
Vectors = NDArray[np.float32]
Encode = Callable[[list[str]], Vectors]

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MINILM_ONNX = "Xenova/all-MiniLM-L6-v2"
MINILM_TOKENS = 256
MINILM_DIMENSIONS = 384
TOKENS_AT_ONCE = 1024
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MULTILINGUAL_TOKENS = 128
BUILT_IN: dict[str, Backend] = {MINILM: "onnx", MULTILINGUAL: "onnx"}
# The well-known families. Of any other model, nothing is claimed.
ENGLISH_ONLY = re.compile(
    r"(?:^|/)(?:all-|multi-qa-|msmarco-|paraphrase-(?:MiniLM|mpnet)|e5-(?:small|base|large))|-en\b"
)
_LOADING = threading.Lock()  # or searches that start together would each load a copy


@dataclass(frozen=True)
class Embedder:
    """The model is loaded by the first call to `embed`."""

    cache: Path
    model: str = MINILM
    library: bool = False  # use sentence-transformers even for a built-in model, as for a GPU
    automatic: bool = False  # the user named no model, so other languages get the multilingual one
    second: bool = False  # its vectors lie beside a collection's own

    @property
    def backend(self) -> Backend:
        return (not self.library and BUILT_IN.get(self.model)) or "sentence-transformers"

    @property
    def english_only(self) -> bool:
        return not self.automatic and bool(ENGLISH_ONLY.search(self.model))

    def for_languages(self, languages: Iterable[str]) -> Self:
        foreign = self.automatic and any(language != "en" for language in languages)
        return self._multilingual if foreign else self

    def for_texts(self, texts: Iterable[str]) -> Self:
        return self.for_languages(map(language_of, texts))

    def embed(self, texts: Sequence[str]) -> Vectors:
        with _LOADING:
            encode = _load(self.backend, self.model, self.cache)
        vectors = encode(list(texts))
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    @cached_property
    def completing(self) -> asyncio.Lock:
        return asyncio.Lock()

    @cached_property
    def _multilingual(self) -> Self:
        return replace(self, model=MULTILINGUAL, automatic=False, second=True)


@cache
def _load(backend: Backend, model: str, folder: Path) -> Encode:
    if backend == "sentence-transformers":
        return _library(model, folder)
    return _english(folder) if model == MINILM else _multilingual(folder)


def _multilingual(cache: Path) -> Encode:
    model = encoder.load(MULTILINGUAL, cache, MULTILINGUAL_TOKENS)
    return lambda texts: np.array(model.run(texts), np.float32).reshape(-1, MINILM_DIMENSIONS)


def _english(cache: Path) -> Encode:
    """A text's vector is the sum of the states of its first tokens."""
    from tokenizers import Tokenizer

    weights, vocabulary = hub.fetch(MINILM_ONNX, ["onnx/model.onnx", "tokenizer.json"], cache)
    session = encoder.session(weights)
    tokenizer = Tokenizer.from_file(str(vocabulary))
    tokenizer.enable_truncation(MINILM_TOKENS)
    tokenizer.no_padding()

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
