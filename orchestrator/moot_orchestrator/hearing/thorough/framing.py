"""With the titles and the nearest sentences in view, a model says what is asked."""

from functools import partial
from typing import TYPE_CHECKING

from moot_graph.moves import Failure, Shelf
from moot_graph.moves.frame import MAX_ISSUES, Frame, Genre, Issue, Option
from moot_graph.state import Debate
from moot_orchestrator.hearing import depth, shelf
from moot_orchestrator.hearing.findings import flat
from moot_orchestrator.hearing.thorough import views
from moot_orchestrator.hearing.thorough.views import Reply
from moot_orchestrator.protocol import Agenda
from moot_orchestrator.steps import Decide, Refused, Study, View, Write

if TYPE_CHECKING:
    from moot_knowledge.library import Library

TITLES = 60
TOKENS = 2000
OPTIONS = range(2, 6)
SEARCHES = 4  # for each issue


class Listed(Reply):
    question: str
    decisive: bool
    causal: bool
    searches: list[str]


class Framed(Reply):
    language: str
    genre: Genre
    motion: str
    options: list[str]
    issues: list[Listed]
    main_issue: int | None


def steps(debate: Debate) -> Agenda:
    """A content filter may block it for one of the sentences, so it is tried again without."""
    if debate.open.frame:
        yield Decide("frame", "referee", debate.open.frame)
    yield Study("frame", "referee", partial(_prepare, debate, "frame", True))
    if (failure := debate.move("frame", Failure)) and failure.divided:
        yield Study("frame/bare", "referee", partial(_prepare, debate, "frame/bare", False))


async def _prepare(debate: Debate, key: str, quoting: bool, library: "Library") -> Write:
    stock, setup = debate.move("shelf", Shelf), debate.open.setup
    near = [hit.quote for hit in shelf.hits(debate, "coverage")]
    every = list(stock.documents if stock else ())
    ids = list(dict.fromkeys([*(quote.document_id for quote in near), *every]))[:TITLES]
    slots = {
        "question": debate.open.question,
        "documents": await shelf.listed(library, ids),
        "more": max(0, len(every) - TITLES),
        "quotes": [views.quoted(quote) for quote in near if quoting],
        "given_issues": setup.issues,
        "given_options": setup.options,
        "counts": depth.of(debate).issues,
    }
    view = View("thorough/frame", slots)
    return Write(key, "referee", view, Framed, TOKENS, partial(_frame, debate), divisible=quoting)


def _frame(debate: Debate, reply: Framed) -> Frame:
    setup = debate.open.setup
    genre: Genre = "choice" if setup.options else reply.genre
    named = dict.fromkeys(filter(None, map(flat, reply.options)))
    options = setup.options or (tuple(named) if genre == "choice" else ())
    if genre == "choice" and not setup.options and len(options) not in OPTIONS:
        raise Refused("a choice has 2 to 5 options; with more, it is an open question")
    if not max(1, len(setup.issues)) <= len(reply.issues) <= MAX_ISSUES:
        raise Refused("the issues are too few or too many")
    if not flat(reply.motion) or not all(flat(one.question) for one in reply.issues):
        raise Refused("the motion or an issue is empty")
    if not any(one.decisive for one in reply.issues):
        raise Refused("no issue is decisive")
    issues = [
        Issue(
            id=f"I{n}",
            text=setup.issues[n - 1] if n <= len(setup.issues) else flat(one.question),
            decisive=one.decisive or n == reply.main_issue,
            causal=one.causal,
            searches=tuple(filter(None, map(flat, one.searches)))[:SEARCHES],
        )
        for n, one in enumerate(reply.issues, 1)
    ]
    main = f"I{reply.main_issue}"
    return Frame(
        genre=genre,
        motion=flat(reply.motion),
        issues=tuple(issues),
        options=tuple(Option(id=f"X{n}", text=text) for n, text in enumerate(options, 1)),
        main=main if any(issue.id == main for issue in issues) else None,
        language=flat(reply.language)[:40],
    )
