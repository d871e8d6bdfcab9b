"""Which side a sentence is on. The chat model and the entailment model each have half the say."""

from dataclasses import dataclass
from typing import Literal

from moot_graph.moves import Retrieval
from moot_graph.moves.payload import Side
from moot_graph.quote import Quote
from moot_graph.state import Debate
from moot_orchestrator.hearing import opening
from moot_orchestrator.hearing.motion import Motion
from moot_orchestrator.steps import Answer, Part

# The words for bearing the motion's statement out, for denying it, and for neither.
OPTIONS = {"policy": ("Benefit", "Drawback", "Neither"), "fact": ("Yes", "No", "Unknown")}
# Of the two models' mean lean. Either alone, if sure and unopposed, reaches it.
ENOUGH = {"policy": 0.4, "fact": 0.35}
MOST_DOUBT = 1 / 3
# A small model says "Unknown" to much that names both the cause and the effect asked about.
DESPITE_DOUBT = 0.6


@dataclass(frozen=True)
class Reading:
    bearing: Side | Literal["beside"]
    strength: float


def options(debate: Debate) -> tuple[str, ...]:
    return OPTIONS[Motion.of(debate).genre]


def question(debate: Debate, item: str) -> Part:
    motion, subject = Motion.of(debate), opening.leads_of(debate).subject
    # A small model cannot keep the benefits of a repeal apart from those of the thing repealed.
    what = f"the {subject}" if motion.sign(subject) < 0 else "what the motion proposes"
    return Part(f"bearing_{motion.genre}", {"item": item, "what": what, "motion": motion.text})


def read(debate: Debate, quote: Quote, answer: Answer) -> Reading:
    shares = answer.shares or {answer.word: 1.0}
    yes, no, doubt = (shares.get(word, 0) for word in options(debate))
    moves = (turn.move for turn in debate.turns.values())
    searches = (m for m in moves if isinstance(m, Retrieval) and m.purpose in ("for", "against"))
    found = [*(prior.hit for prior in debate.priors), *(h for s in searches for h in s.hits)]
    lean = next((hit.lean for hit in found if hit.quote.id == quote.id), None) or 0
    motion = Motion.of(debate)
    mean = (yes - no + lean) / 2 * motion.sign(opening.leads_of(debate).subject)
    direct = motion.genre == "fact" and motion.agent and not motion.unmentioned(quote.text, "")
    doubted = doubt > MOST_DOUBT and not (direct and abs(mean) >= DESPITE_DOUBT)
    if doubted or abs(mean) < ENOUGH[motion.genre]:
        return Reading("beside", round(abs(mean), 3))
    return Reading("for" if mean > 0 else "against", round(abs(mean), 3))
