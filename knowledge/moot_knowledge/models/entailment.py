"""Whether a sentence bears a statement out or tells against it, by a small classifier.

It reads many sentences in the time that a 3B chat model reads one, and errs differently.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from moot_knowledge.language.detection import language_of
from moot_knowledge.models import hub
from moot_knowledge.models.bert import softmax
from moot_knowledge.models.deberta import MAX_TOKENS, Deberta

ENGLISH = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
MULTILINGUAL = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
BATCH = 8
LEAST_CHANCE = 1e-5
_LOADING = threading.Lock()  # or debates that start together would each load a copy


@dataclass(frozen=True)
class Reader:
    """A model is loaded by the first call to `read`."""

    cache: Path
    _read: dict[tuple[str, str], Any] = field(default_factory=dict, compare=False)

    def leans(self, sentences: Sequence[str], statement: str) -> list[float]:
        """From 1 for a sentence that bears `statement` out to -1 for one that denies it."""
        return [round(float(yes - no), 3) for yes, no in self._chances(sentences, statement)]

    def odds(self, sentences: Sequence[str], statement: str) -> list[tuple[float, float]]:
        """The log-odds of bearing it out and of denying it, each against doing neither.

        The model calls most real support neutral, but less surely than what is neutral.
        """
        chances = self._chances(sentences, statement)
        logs = (np.log(np.maximum((*both, 1 - both.sum()), LEAST_CHANCE)) for both in chances)
        return [(round(float(y - n), 2), round(float(x - n), 2)) for y, x, n in logs]

    def _chances(self, sentences: Sequence[str], statement: str) -> list[Any]:
        pairs = [(" ".join(sentence.split()), statement) for sentence in sentences]
        new = [pair for pair in dict.fromkeys(pairs) if pair not in self._read]
        self._read.update(zip(new, self.read(new), strict=True))
        return [self._read[pair] for pair in pairs]

    def read(self, pairs: Sequence[tuple[str, str]]) -> Any:
        """For each sentence and statement, the chances of entailment and of contradiction."""
        english = all(language_of(" ".join(texts)) == "en" for texts in zip(*pairs, strict=True))
        chances = np.zeros((len(pairs), 2))
        order = sorted(range(len(pairs)), key=lambda n: sum(map(len, pairs[n])))
        for batch in (order[n : n + BATCH] for n in range(0, len(order), BATCH)):
            with _LOADING:
                tokenizer, model = _load(ENGLISH if english else MULTILINGUAL, self.cache)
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
