"""How well a text answers a query, by a small cross-encoder. It reads English."""

from collections.abc import Sequence
from pathlib import Path

from moot_knowledge.models import encoder

MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
MAX_TOKENS = 256


def logits(query: str, texts: Sequence[str], folder: Path) -> list[float]:
    """From about -11 for a text on something else to 11 for an answer."""
    model = encoder.load(MODEL, folder, MAX_TOKENS)
    return [float(row[0]) for row in model.run([(query, text) for text in texts])]
