"""Whether a sentence bears a statement out or tells against it, by a small classifier.

It reads many sentences in the time that a 3B chat model reads one, and errs differently.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from moot_knowledge import hub
from moot_knowledge.deberta import MAX_TOKENS, Deberta, softmax

ENGLISH = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
MULTILINGUAL = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
BATCH = 8


@dataclass(frozen=True)
class Reader:
    """The model is loaded by the first call to `read`."""

    cache: Path
    model: str = ENGLISH
    _leans: dict[tuple[str, str], float] = field(default_factory=dict, compare=False)

    def leans(self, sentences: Sequence[str], statement: str) -> list[float]:
        """From 1 for a sentence that bears `statement` out to -1 for one that denies it."""
        pairs = [(" ".join(sentence.split()), statement) for sentence in sentences]
        new = [pair for pair in dict.fromkeys(pairs) if pair not in self._leans]
        self._leans.update(zip(new, (self.read(new) @ (1, -1)).round(3).tolist(), strict=True))
        return [self._leans[pair] for pair in pairs]

    def read(self, pairs: Sequence[tuple[str, str]]) -> Any:
        """For each sentence and statement, the chances of entailment and of contradiction."""
        chances = np.zeros((len(pairs), 2))
        order = sorted(range(len(pairs)), key=lambda n: sum(map(len, pairs[n])))
        for batch in (order[n : n + BATCH] for n in range(0, len(order), BATCH)):
            tokenizer, model = _load(self.model, self.cache)
            rows = tokenizer.encode_batch([pairs[n] for n in batch])
            ids, mask = np.array([(row.ids, row.attention_mask) for row in rows]).swapaxes(0, 1)
            labels = [model.config["label2id"][name] for name in ("entailment", "contradiction")]
            chances[batch] = softmax(model.logits(ids, mask))[:, labels]
        return chances


@cache
def _load(name: str, folder: Path) -> tuple[Any, Deberta]:
    from tokenizers import Tokenizer

    names = ["config.json", "model.safetensors", "tokenizer.json"]
    config, weights, vocabulary = hub.fetch(name, names, folder)
    tokenizer = Tokenizer.from_file(str(vocabulary))
    tokenizer.enable_truncation(MAX_TOKENS)
    tokenizer.enable_padding()
    return tokenizer, Deberta(config, weights)
