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
from moot_orchestrator.steps import Part, View

CONTEXT_WORDS = 20


def view(debate: Debate, *parts: Part) -> View:
    return View(Part("system", {"motion": Motion.of(debate).text}), parts)


def about(debate: Debate, docket: Docket, *parts: Part) -> View:
    claim = Part("claim", {"claim": docket.claim.statement})
    return view(debate, *cited(docket.claim.evidence), claim, *parts)


def sentence(quote: Quote, n: int = 1) -> Part:
    return Part("sentence", {"n": n, "quote": quote.text})


def cited(quotes: Sequence[Quote]) -> list[Part]:
    return [
        part
        for n, quote in enumerate(quotes, 1)
        for part in (
            sentence(quote, n),
            Part("source", {"source": _source(quote), "context": _context(quote)}),
        )
    ]


def other(quote: Quote) -> Part:
    return Part("other", {"source": quote.year or "undated", "quote": quote.text})


def vocabulary(debate: Debate) -> str:
    """The sentences retrieved so far: the words that these documents use."""
    moves = (turn.move for turn in debate.turns.values())
    hits = [hit for move in moves if isinstance(move, Retrieval | ToolResult) for hit in move.hits]
    return " ".join(hit.quote.text for hit in (*hits, *(prior.hit for prior in debate.priors)))


def in_language(debate: Debate) -> list[Part]:
    language = Motion.of(debate).say.language
    return [] if language == "en" else [Part("language", {"language": NAMES[language]})]


def listed(options: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(options[:-1]), options[-1])))


def _source(quote: Quote) -> str:
    relayed = ", quoting someone else" if quote.second_hand else ""
    return f"{quote.speaker or quote.title}{relayed}, {quote.year or 'undated'}"


def _context(quote: Quote) -> str:
    words = quote.context.split()
    return ("… " if len(words) > CONTEXT_WORDS else "") + " ".join(words[-CONTEXT_WORDS:])
