"""How well a text answers a query, by a small cross-encoder. It reads English."""

import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from moot_knowledge.models import hub
from moot_knowledge.models.bert import Bert

MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
MAX_TOKENS = 256
BATCH = 8
_LOADING = threading.Lock()  # or searches that start together would each load a copy


class CrossEncoder(Bert):
    prefix = "bert."

    def logits(self, ids: Any, mask: Any, segments: Any) -> Any:
        first = self.states(ids, mask, segments)[:, 0]
        return self._dense(np.tanh(self._dense(first, "pooler.dense")), "classifier")[:, 0]


def logits(query: str, texts: Sequence[str], folder: Path) -> list[float]:
    """From about -11 for a text on something else to 11 for an answer."""
    with _LOADING:
        tokenizer, model = _load(folder)
    found = np.zeros(len(texts))
    order = sorted(range(len(texts)), key=lambda n: len(texts[n]))
    for batch in (order[n : n + BATCH] for n in range(0, len(order), BATCH)):
        rows = tokenizer.encode_batch([(query, texts[n]) for n in batch])
        given = np.array([(row.ids, row.attention_mask, row.type_ids) for row in rows])
        found[batch] = model.logits(*given.swapaxes(0, 1))
    return list(found.tolist())


@cache
def _load(folder: Path) -> tuple[Any, CrossEncoder]:
    from tokenizers import Tokenizer

    names = ["config.json", "model.safetensors", "tokenizer.json"]
    config, weights, vocabulary = hub.fetch(MODEL, names, folder)
    tokenizer = Tokenizer.from_file(str(vocabulary))
    tokenizer.enable_truncation(MAX_TOKENS)
    tokenizer.enable_padding()
    return tokenizer, CrossEncoder(config, weights)
