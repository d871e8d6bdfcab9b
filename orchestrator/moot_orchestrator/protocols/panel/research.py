"""A persona's private research, and the claim that it makes from it."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from moot_graph.moves import Claim, Pass, Retrieval, Screening
from moot_graph.moves.deliberation import Advice, FollowUp, ToolResult
from moot_graph.moves.payload import Hit
from moot_graph.quote import Quote
from moot_knowledge.proof import wording
from moot_orchestrator.hearing import claims, opening, phrases, views
from moot_orchestrator.llm.replies import schema
from moot_orchestrator.protocols.panel.seats import LENSES, Seat, persona_view, seats
from moot_orchestrator.steps import Beyond, Consult, Decide, Look, Step, Write

if TYPE_CHECKING:
    from moot_knowledge.library import Library

CALLS = 3
POOL = 40
DEALT = 4
SCREENED = 4
# How many places in its side's ranking a cosine of 1 to a persona's outlook is worth.
STEERING = 30


def steps(seat: Seat, round_: int) -> Iterator[Step]:
    debate, side = seat.debate, seat.side(round_)
    found: list[Quote] = []
    for step in list(_calls(seat, round_))[:CALLS]:
        yield step
        more = [hit.quote for hit in opening.hits(debate, step.key)]
        # What it remembers or fetched goes before the documents that are always there.
        found = more[:1] + found + more[1:]
    advice = debate.move(seat.key(round_, "colleague"), Advice)
    found.sort(key=lambda quote: not advice or quote.id != advice.quote)
    taken = _taken(seat, round_)
    for quote in [quote for quote in dict.fromkeys(found) if quote.text not in taken][:SCREENED]:
        read = None
        for step in claims.screen(debate, seat.key(round_, f"screen/{quote.id}"), seat.role, quote):
            yield step
            if not (read := debate.move(step.key, Screening)) or read.bearing != side:
                break
        if read and read.bearing == side:
            yield _argue(seat, round_, quote, advice)
            return
    yield Decide(seat.key(round_, "argue"), seat.role, Pass(round=round_))


def _calls(seat: Seat, round_: int) -> Iterator[Step]:
    debate, setup = seat.debate, seat.debate.open.setup
    yield Look(seat.key(round_, "documents"), seat.role, partial(_deal, seat, round_))
    if round_ == 1 and debate.open.rules.priors:
        yield Look(seat.key(round_, "memory"), seat.role, partial(_remember, seat))
    dealt = [hit.quote for hit in opening.hits(debate, seat.key(round_, "documents"))]
    if setup.colleagues and len(dealt) > 1:
        yield _consult(seat, round_, dealt)
    if setup.searches:
        server = setup.searches[(round_ - 1) % len(setup.searches)]

        async def search(beyond: Beyond) -> ToolResult:
            asked = f"{debate.open.question} {_aim(seat, round_)}"
            return await beyond.tools.search(server, asked, debate.id)

        yield Consult(seat.key(round_, "outside"), seat.role, search)


def _taken(seat: Seat, round_: int) -> set[str]:
    return {d.quote.text for d in seat.debate.claims.values() if d.claim.round < round_}


def _asked(seat: Seat, round_: int) -> str:
    asked = seat.debate.move(seat.opponent(round_).key(round_, "ask"), FollowUp)
    return asked.question if asked else ""


def _aim(seat: Seat, round_: int) -> str:
    return _asked(seat, round_) or seat.persona.outlook


async def _deal(seat: Seat, round_: int, library: "Library") -> Retrieval:
    """Those on one side pick in turn, so that none of them, unseen, argues from another's quote."""
    debate, side = seat.debate, seat.side(round_)
    found = await library.arguments(opening.case(debate), side, opening.floor(debate), POOL)
    earlier = [d.quote for d in debate.claims.values() if d.claim.round < round_]
    before = tuple(f"round{n}/" for n in range(1, round_))
    read = (t.move for key, t in debate.turns.items() if key.startswith(before))
    spent = {move.quote for move in read if isinstance(move, Screening) and move.bearing != side}
    left = [
        hit
        for hit in found.hits
        if hit.quote.id not in spent
        and not any(hit.quote.text == q.text or wording.repeats(hit.quote, q) for q in earlier)
    ]
    allies = [one for one in seats(debate) if not one.only_asks and one.side(round_) == side]
    orders = [await _preferences(one, round_, left, library) for one in allies]
    dealt: dict[Hit, int] = {}
    for _ in range(DEALT):
        for one, order in zip(allies, orders, strict=True):
            if hit := next((hit for hit in order if hit not in dealt), None):
                dealt[hit] = one.place
    own = tuple(hit for hit, place in dealt.items() if place == seat.place)
    return Retrieval(purpose=side, query=_aim(seat, round_), hits=own)


async def _preferences(seat: Seat, round_: int, hits: list[Hit], library: "Library") -> list[Hit]:
    vectors = await library.embed(
        [_aim(seat, round_), *LENSES.values(), *(h.quote.text for h in hits)]
    )
    weights = [1, *(getattr(seat.persona, name) / 2 for name in LENSES)]
    appeal = vectors[len(weights) :] @ (weights @ vectors[: len(weights)])
    return [hits[n] for n in sorted(range(len(hits)), key=lambda n: n - STEERING * appeal[n])]


async def _remember(seat: Seat, library: "Library") -> Retrieval:
    question = seat.debate.open.question
    hits = await library.remembered(seat.role, question, opening.floor(seat.debate))
    return Retrieval(purpose="memory", query=question, hits=hits[:DEALT])


def _consult(seat: Seat, round_: int, quotes: list[Quote]) -> Write:
    debate, colleagues = seat.debate, seat.debate.open.setup.colleagues
    colleague = colleagues[(seat.place + round_ - 1) % len(colleagues)]

    def read(reply: Any) -> Advice:
        quote = quotes[reply.id - 1]
        note = phrases.usable(reply.why, f"{quote.text} {debate.open.question}")
        return Advice(to=seat.role, quote=quote.id, note=note)

    shown = [quote.text for quote in quotes]
    view = persona_view(debate, colleague, "panel/advise", quotes=shown, side=seat.side(round_))
    shape = schema(id=list(range(1, len(quotes) + 1)), why=str)
    return Write(
        seat.key(round_, "colleague"), f"colleague:{colleague.name}", view, shape, 100, read
    )


def _argue(seat: Seat, round_: int, quote: Quote, advice: Advice | None) -> Write:
    tags = list(seat.debate.open.setup.taxonomy)

    def read(reply: Any) -> Claim:
        statement, fault = claims.worded(seat.debate, reply.claim, quote)
        return Claim(
            id=seat.claim(round_),
            round=round_,
            statement=statement,
            evidence=(quote,),
            draft_fault=str(fault) if fault else None,
            examiner=seat.opponent(round_).role,
            tag=reply.tag,
        )

    slots = {
        "question": _asked(seat, round_),
        "advice": (advice and advice.quote == quote.id and advice.note) or "",
        "side": seat.side(round_),
        "tags": views.listed(tags),
        "keep": wording.to_keep(quote),
    }
    view = seat.view("panel/argue", quote=views.cited(quote), **slots)
    return Write(seat.key(round_, "argue"), seat.role, view, schema(claim=str, tag=tags), 140, read)
