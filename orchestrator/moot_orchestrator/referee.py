"""The referee, who reads a sentence for every protocol and never sees who brought it.

`rule` says whether the sentence bears a statement out, and `side` where it stands on a motion.
"""

import asyncio
import re
from math import exp, log
from typing import TYPE_CHECKING, Literal

from moot_graph.moves import Retrieval
from moot_graph.moves.payload import Hit, Side
from moot_graph.quote import Quote
from moot_graph.state import Debate
from moot_orchestrator.hearing import opening
from moot_orchestrator.hearing.motion import Motion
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
# The words for bearing the motion's statement out, for denying it, and for neither.
SIDE_WORDS = {"policy": ("Benefit", "Drawback", "Neither"), "fact": ("Yes", "No", "Unknown")}
# Of the two models' mean lean. Either alone, if sure and unopposed, reaches it.
ENOUGH = {"policy": 0.4, "fact": 0.35}
MOST_DOUBT = 1 / 3
# A small model says "Unknown" to much that names both the cause and the effect asked about.
DESPITE_DOUBT = 0.6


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


def side_words(debate: Debate) -> tuple[str, ...]:
    return SIDE_WORDS[Motion.of(debate).genre]


def side_slots(debate: Debate) -> dict[str, object]:
    motion, subject = Motion.of(debate), opening.leads_of(debate).subject
    # A small model cannot keep the benefits of a repeal apart from those of the thing repealed.
    what = f"the {subject}" if motion.sign(subject) < 0 else "what the motion proposes"
    return {"policy": motion.genre == "policy", "what": what}


def side(debate: Debate, quote: Quote, answer: Answer) -> tuple[Bearing, float]:
    """A sentence's side of the motion, and how clear it is. Each model has half the say."""
    shares = answer.shares or {answer.word: 1.0}
    yes, no, doubt = (shares.get(word, 0) for word in side_words(debate))
    moves = (turn.move for turn in debate.turns.values())
    searches = (m for m in moves if isinstance(m, Retrieval) and m.purpose in ("for", "against"))
    found = [*(prior.hit for prior in debate.priors), *(h for s in searches for h in s.hits)]
    lean = next((hit.lean for hit in found if hit.quote.id == quote.id), None) or 0
    motion = Motion.of(debate)
    mean = (yes - no + lean) / 2 * motion.sign(opening.leads_of(debate).subject)
    direct = motion.genre == "fact" and motion.agent and not motion.unmentioned(quote.text, "")
    doubted = doubt > MOST_DOUBT and not (direct and abs(mean) >= DESPITE_DOUBT)
    if doubted or abs(mean) < ENOUGH[motion.genre]:
        return "beside", round(abs(mean), 3)
    return "for" if mean > 0 else "against", round(abs(mean), 3)
