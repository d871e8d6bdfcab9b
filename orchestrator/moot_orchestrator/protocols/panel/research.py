"""What each persona looks for before it argues, and the findings that it is dealt."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle
from math import ceil
from typing import TYPE_CHECKING, Any

from moot_graph.moves import Retrieval
from moot_graph.moves.deliberation import FollowUp, ToolResult
from moot_graph.moves.findings import Finding
from moot_graph.moves.payload import Hit
from moot_graph.quote import Quote
from moot_graph.state import Debate
from moot_orchestrator.hearing import findings, shelf, stages
from moot_orchestrator.llm.replies import schema
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.protocols.panel import points
from moot_orchestrator.protocols.panel.seats import LENSES, Seat, arguing
from moot_orchestrator.steps import Beyond, Consult, Look, Step, Write

if TYPE_CHECKING:
    from moot_knowledge.library import Library

SOUGHT = 3  # sentences from each search
SEARCHES = ("memory", "asked", "outside")
SHOWN = 8  # claims that a questioner sees
DEFAULT_QUESTION = "What evidence shows that?"


def ask(seat: Seat, round_: int) -> Write:
    debate, held = seat.debate, points.standing(seat.debate, round_ - 1)[-SHOWN:]

    def read(reply: Any) -> FollowUp:
        question = findings.usable(debate, reply.question, points.behind(debate, held))
        return FollowUp(question=question or DEFAULT_QUESTION, to=seat.opponent(round_).name)

    earlier = [move.question for move in debate.moves(FollowUp)[: round_ - 1]]
    shown = [points.shown(debate, docket) for docket in held]
    view = seat.view("panel/question", points=shown, asked=earlier)
    return Write(seat.key(round_, "ask"), seat.role, view, schema(question=str), 80, read)


def steps(debate: Debate, round_: int) -> Agenda:
    """What a persona turns up is read as everything else was."""
    every = arguing(debate)
    yield Together([step] for seat in every for step in _searches(seat, round_))
    if found := list(dict.fromkeys(key for seat in every for key in _sought(seat, round_))):
        yield from stages.read_more(debate, f"round{round_}/read/", f"FP{round_}.", found)


def asked(seat: Seat, round_: int) -> str:
    question = seat.debate.move(seat.opponent(round_).key(round_, "ask"), FollowUp)
    return question.question if question else ""


def dealing(seat: Seat, round_: int) -> Look:
    return Look(seat.key(round_, "documents"), seat.role, partial(_deal, seat, round_))


def hand(seat: Seat, round_: int) -> list[Finding]:
    """The one that appeals to it most comes first."""
    dealt, left = shelf.hits(seat.debate, seat.key(round_, "documents")), _left(seat, round_)
    return [one for hit in dealt for one in left if one.evidence[0].id == hit.quote.id]


def _searches(seat: Seat, round_: int) -> Iterator[Step]:
    debate, aim = seat.debate, _aim(seat, round_)
    question, servers = debate.open.question, debate.open.setup.searches

    async def remember(library: "Library") -> Retrieval:
        hits = await library.remembered(seat.role, question, debate.open.rules.relevance_floor)
        return Retrieval(purpose="memory", query=question, hits=hits[:SOUGHT])

    async def follow(library: "Library") -> Retrieval:
        hits = await library.shortlist(f"{question} {aim}", debate.open.focus, SOUGHT)
        return Retrieval(purpose="asked", query=aim, hits=hits)

    async def search(beyond: Beyond) -> ToolResult:
        server = servers[(round_ - 1) % len(servers)]
        return await beyond.tools.search(server, f"{question} {aim}", debate.id)

    if round_ == 1 and debate.open.rules.priors:
        yield Look(seat.key(round_, "memory"), seat.role, remember)
    if asked(seat, round_):
        yield Look(seat.key(round_, "asked"), seat.role, follow)
    if servers:
        yield Consult(seat.key(round_, "outside"), seat.role, search)


def _sought(seat: Seat, round_: int) -> list[str]:
    each = (shelf.hits(seat.debate, seat.key(round_, name)) for name in SEARCHES)
    return [hit.quote.id for hits in each for hit in hits[:SOUGHT]]


def _aim(seat: Seat, round_: int) -> str:
    return asked(seat, round_) or seat.persona.outlook


def _left(seat: Seat, round_: int) -> list[Finding]:
    return [one for one in points.unclaimed(seat.debate, round_) if one.side == seat.side(round_)]


async def _deal(seat: Seat, round_: int, library: "Library") -> Retrieval:
    """Those on one side pick in turn, so that none of them, unseen, argues from another's quote."""
    debate, side = seat.debate, seat.side(round_)
    left = list({one.evidence[0].id: one.evidence[0] for one in _left(seat, round_)}.values())
    allies = [one for one in arguing(debate) if one.side(round_) == side]
    orders = [iter(await _preferences(one, round_, left, library)) for one in allies]
    count = len(left)
    if _keeps_half(debate, round_):
        count = min(count, max(len(allies), ceil(count / 2)))
    dealt: dict[Quote, int] = {}
    for _, (one, order) in zip(range(count), cycle(zip(allies, orders, strict=True)), strict=False):
        dealt[next(quote for quote in order if quote not in dealt)] = one.place
    own = (Hit(quote=quote, score=1) for quote, place in dealt.items() if place == seat.place)
    return Retrieval(purpose=side, query=_aim(seat, round_), hits=tuple(own))


def _keeps_half(debate: Debate, round_: int) -> bool:
    """For the second round, if the same side is sure to be argued in it."""
    rules = debate.open.rules
    goes_on = rules.rounds > 1 and not rules.max_cost and debate.open.setup.mode != "socratic"
    return round_ == 1 and goes_on


async def _preferences(
    seat: Seat, round_: int, quotes: Sequence[Quote], library: "Library"
) -> list[Quote]:
    """What it found itself, and then what is nearest to its outlook and its weights."""
    if len(quotes) < 2:
        return list(quotes)
    vectors = await library.embed([_aim(seat, round_), *LENSES.values(), *(q.text for q in quotes)])
    weights = [1, *(getattr(seat.persona, name) / 2 for name in LENSES)]
    appeal, own = (
        vectors[len(weights) :] @ (weights @ vectors[: len(weights)]),
        _sought(seat, round_),
    )
    order = sorted(range(len(quotes)), key=lambda n: (quotes[n].id not in own, -appeal[n]))
    return [quotes[n] for n in order]
