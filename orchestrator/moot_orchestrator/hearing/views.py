"""What each role is shown. No view says who wrote a claim, and none holds a transcript.

All views of one claim start with the same text, so a server's prefix cache reads it once.
"""

from collections.abc import Sequence

from moot_graph.moves import Retrieval
from moot_graph.moves.deliberation import ToolResult
from moot_graph.quote import Quote
from moot_graph.state import Debate, Docket
from moot_knowledge.language.detection import NAMES
from moot_orchestrator.hearing.motion import Motion
from moot_orchestrator.steps import View

CONTEXT_WORDS = 20


def view(debate: Debate, prompt: str, /, **slots: object) -> View:
    return View(prompt, {"motion": Motion.of(debate).text, "language": language(debate), **slots})


def about(debate: Debate, docket: Docket, prompt: str, /, **slots: object) -> View:
    quotes = [cited(quote) for quote in docket.claim.evidence]
    return view(debate, prompt, quotes=quotes, claim=docket.claim.statement, **slots)


def cited(quote: Quote) -> dict[str, str]:
    return {"text": quote.text, "source": _source(quote), "context": _context(quote)}


def other(quote: Quote) -> dict[str, object]:
    return {"text": quote.text, "year": quote.year or "undated"}


def language(debate: Debate) -> str:
    """Empty for English, which needs no asking."""
    code = Motion.of(debate).say.language
    return "" if code == "en" else NAMES[code]


def vocabulary(debate: Debate) -> str:
    """The sentences retrieved so far: the words that these documents use."""
    moves = (turn.move for turn in debate.turns.values())
    hits = [hit for move in moves if isinstance(move, Retrieval | ToolResult) for hit in move.hits]
    return " ".join(hit.quote.text for hit in (*hits, *(prior.hit for prior in debate.priors)))


def listed(options: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(options[:-1]), options[-1])))


def _source(quote: Quote) -> str:
    relayed = ", quoting someone else" if quote.second_hand else ""
    return f"{quote.speaker or quote.title}{relayed}, {quote.year or 'undated'}"


def _context(quote: Quote) -> str:
    words = quote.context.split()
    return ("… " if len(words) > CONTEXT_WORDS else "") + " ".join(words[-CONTEXT_WORDS:])
