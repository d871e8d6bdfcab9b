"""Whether one sentence bears a statement out, denies it or does neither.

The chat model and the entailment model err differently, so their log-odds are added up. The
weights are fitted by `benchmarks/referee.py`.
"""

from math import exp, log
from typing import Literal

from moot_graph.moves import Side
from moot_orchestrator.steps import Answer, Part, View

Bearing = Side | Literal["beside"]
Weights = tuple[tuple[float, ...], ...]

BEARINGS: tuple[Bearing, ...] = ("for", "against", "beside")
OPTIONS = ("True", "False", "Unknown")
# A row for "for" and one for "against", each over `features`. "Beside" scores 0.
WEIGHTS: Weights = ((0.48, 0.23, 0.3, -0.03, 0.34), (0.09, 0.63, 0.21, 0.43, 1.55))
# Without log-probabilities, the chat model's word counts as this sure.
WORD_SHARE = 0.9
LEAST_SHARE = 0.001
# The weights were fitted with a third of the sentences beside the point. In a check, most are.
SURE = 0.7


def view(statement: str, sentence: str) -> View:
    asked = Part("check", {"statement": statement, "quote": sentence})
    return View(Part("check_system", {}), [asked])


def features(answer: Answer, odds: tuple[float, float]) -> tuple[float, ...]:
    """Each model's log-odds for and against, then a constant."""
    rest = (1 - WORD_SHARE) / 2
    shares = answer.shares or dict.fromkeys(OPTIONS, rest) | {answer.word: WORD_SHARE}
    yes, no, neither = (log(max(shares[word], LEAST_SHARE)) for word in OPTIONS)
    return (yes - neither, no - neither, *odds, 1)


def rule(answer: Answer, odds: tuple[float, float], sure: float = SURE) -> tuple[Bearing, float]:
    """The bearing and its chance. A side needs a chance of `sure`."""
    given = features(answer, odds)
    scores = [sum(w * x for w, x in zip(row, given, strict=True)) for row in WEIGHTS]
    powers = [exp(score) for score in (*scores, 0)]
    best = powers.index(max(powers)) if max(powers) >= sure * sum(powers) else -1
    return BEARINGS[best], round(powers[best] / sum(powers), 3)
