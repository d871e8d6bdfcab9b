"""Whether a sentence bears a statement out or tells against it, by a small classifier.

It reads many sentences in the time that a 3B chat model reads one, and errs differently.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from moot_knowledge.language.detection import language_of
from moot_knowledge.models import encoder

ENGLISH = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
MULTILINGUAL = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
MAX_TOKENS = 512  # of a pair: all that the models were trained on
LEAST_CHANCE = 1e-5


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
        if not pairs:
            return np.zeros((0, 2))
        english = all(language_of(" ".join(texts)) == "en" for texts in zip(*pairs, strict=True))
        name = ENGLISH if english else MULTILINGUAL
        model = encoder.load(name, self.cache, MAX_TOKENS, quantized=True)
        powers = np.exp(np.array(model.run(pairs), np.float64))
        labels = model.checkpoint.config["label2id"]
        shares = powers / powers.sum(axis=1, keepdims=True)
        return shares[:, [labels["entailment"], labels["contradiction"]]]
