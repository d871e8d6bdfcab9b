"""Consensus entropy: how unsettled a claim is after `n` rebuttals and `m` rejected quotes."""

from math import log2
from typing import Literal

Band = Literal["anchor", "watch", "dropped"]

REBUTTAL_DECAY = 0.8
REJECTION_DECAY = 0.5
ANCHOR_BELOW = 0.3
WATCH_BELOW = 0.7


def weight(n: int) -> float:
    return REBUTTAL_DECAY**n


def entropy(n: int, m: int) -> float:
    return _term(weight(n)) + _term(REJECTION_DECAY**m)


def band(n: int, m: int) -> Band:
    """The worst band on the way to (n, m). The formula falls again when a claim is hopeless."""
    worst = max(entropy(i, 0) for i in range(n + 1)) + max(entropy(0, j) for j in range(m + 1))
    return "anchor" if worst < ANCHOR_BELOW else "watch" if worst < WATCH_BELOW else "dropped"


def _term(w: float) -> float:
    return -w * log2(w) if 0 < w < 1 else 0.0
