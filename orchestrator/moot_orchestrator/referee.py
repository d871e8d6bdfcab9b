"""The referee, who reads a sentence for every protocol and never sees who brought it."""

import asyncio
import re
from math import exp, log
from typing import TYPE_CHECKING, Literal

from moot_graph.moves import Retrieval
from moot_graph.moves.payload import Hit, Side
from moot_graph.quote import Quote
from moot_orchestrator.steps import Answer, Look, View

if TYPE_CHECKING:
    from moot_knowledge.library import Library

Bearing = Side | Literal["beside"]
Weights = tuple[tuple[float, ...], ...]

REFEREE = "referee"
YES_NO = ("Yes", "No")
BEARINGS: tuple[Bearing, ...] = ("for", "against", "beside")
OPTIONS = ("True", "False", "Unknown")
# This model and the entailment model err differently, so their log-odds are added up, with
# weights from `benchmarks/fit.py`. The weights say nothing of any other model.
FITTED = re.compile(r"(?!.* with an adapter$).*smollm3", re.IGNORECASE)
# A row for "for" and one for "against", each over `features`. "Beside" scores 0.
WEIGHTS: Weights = ((0.5, -0.17, 0.09, -0.15, -2.28), (-0.16, 0.7, 0.0, 0.17, -0.51))
# Without log-probabilities, a word stands for these log-odds. "False" is often only "Unknown".
WORD_ODDS = {"True": (4.5, 0.0), "False": (-2.0, 1.5), "Unknown": (-3.0, -3.0)}
LEAST_SHARE = 0.001
SURE = 0.5


def view(statement: str, sentence: str) -> View:
    return View("hearing/check", {"statement": statement, "quote": sentence})


def reading(key: str, role: str, statement: str, quote: Quote) -> Look:
    """The entailment model's reading of a sentence that no search for `statement` has found."""

    async def read(library: "Library") -> Retrieval:
        [both] = await asyncio.to_thread(library.reader.odds, [quote.text], statement)
        hit = Hit(quote=quote, score=1, odds=both)
        return Retrieval(purpose="reading", query=statement, hits=(hit,))

    return Look(key, role, read)


def features(answer: Answer, odds: tuple[float, float]) -> tuple[float, ...]:
    """Each model's log-odds for and against, then a constant."""
    if answer.shares is None:
        return (*WORD_ODDS[answer.word], *odds, 1)
    yes, no, neither = (log(max(answer.shares[word], LEAST_SHARE)) for word in OPTIONS)
    return (yes - neither, no - neither, *odds, 1)


def chances(answer: Answer, odds: tuple[float, float]) -> list[float]:
    """Of each bearing by the fitted weights, for a sentence that a search has found."""
    given = features(answer, odds)
    scores = [sum(w * x for w, x in zip(row, given, strict=True)) for row in WEIGHTS]
    powers = [exp(score) for score in (*scores, 0)]
    return [power / sum(powers) for power in powers]


def rule(answer: Answer, odds: tuple[float, float]) -> tuple[Bearing, float]:
    """The bearing and its chance. A side must be likelier than not."""
    own = answer.shares or {answer.word: 1.0}
    fitted = FITTED.match(answer.model)
    each = chances(answer, odds) if fitted else [own.get(word, 0) for word in OPTIONS]
    best = each.index(max(each)) if max(each) >= SURE else -1
    return BEARINGS[best], round(each[best], 3)
