"""The Skeptic tests an objection. Only a sentence of a document can move a claim."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from moot_graph import state
from moot_graph.moves import Claim, Retrieval, Screening
from moot_graph.moves.deliberation import ToolResult
from moot_graph.moves.payload import Hit
from moot_graph.quote import Quote
from moot_graph.state import SKEPTIC, Debate
from moot_orchestrator import referee
from moot_orchestrator.hearing import examination, opening, rulings
from moot_orchestrator.protocol import Agenda, Protocol, Together
from moot_orchestrator.referee import REFEREE
from moot_orchestrator.steps import Answer, Choose, Look

if TYPE_CHECKING:
    from moot_knowledge.library import Library

READ = 3


def steps(debate: Debate, protocol: Protocol) -> Agenda:
    objection, n = debate.objections[-1], len(debate.objections)
    yield Look(f"objection/{n}/given", SKEPTIC, partial(_given, debate))
    yield Look(f"objection/{n}/found", SKEPTIC, partial(_found, debate))
    yield Together([_backs(debate, hit)] for hit in opening.hits(debate, f"objection/{n}/found"))
    quotes = evidence(debate)
    for docket in (debate.claims[claim] for claim in objection.claims):
        for k, quote in enumerate(quotes, 1):
            name = f"objection{n}.{k}"
            if not docket.upheld and quote.text != docket.quote.text:
                asked = examination.objected(debate, docket, name, quote, SKEPTIC, objection.text)
                yield from rulings.heard(debate, docket, asked)
    earlier = before(debate) if quotes else debate
    cited = {docket.quote.text for docket in earlier.dockets}
    for quote in quotes:
        if protocol.hear and quote.text not in cited:
            round_ = earlier.rounds + 1
            key = f"O{n}.{quotes.index(quote) + 1}"
            said = " ".join(quote.text.split())
            yield from protocol.hear(
                debate, Claim(id=key, round=round_, statement=said, evidence=(quote,))
            )
            if key in debate.claims and debate.claims[key].side:
                return


def before(debate: Debate) -> Debate:
    """As it stood when the last objection came."""
    end = debate.turns[f"objection/{len(debate.objections)}"].seq
    return state.fold(list(debate.turns.values())[:end])


def evidence(debate: Debate) -> list[Quote]:
    """From the objection's own document, then what bears it out in the others."""
    key = f"objection/{len(debate.objections)}"
    given = [hit.quote for hit in opening.hits(debate, f"{key}/given")]
    return given + [
        hit.quote
        for hit in opening.hits(debate, f"{key}/found")
        if (read := debate.move(f"{key}/{hit.quote.id}", Screening)) and read.bearing == "for"
    ]


async def _given(debate: Debate, library: "Library") -> Retrieval:
    objection, scored = debate.objections[-1], list[Hit]()
    own = replace(library.asked(objection.text), documents=list(objection.documents))
    quoted = (debate.claims[claim].quote.text for claim in objection.claims)
    for text in (objection.text, *quoted) if objection.documents else ():
        scored += await own.nearest(text, READ)
    near = (hit for hit in scored if hit.score >= opening.floor(debate))
    best = {hit.quote: hit for hit in sorted(near, key=lambda hit: hit.score)}
    hits = sorted(best.values(), key=lambda hit: -hit.score)[:READ]
    return Retrieval(purpose="objection", query=objection.text, hits=tuple(hits))


async def _found(debate: Debate, library: "Library") -> Retrieval:
    objection = debate.objections[-1]
    results = [result.document for result in debate.moves(ToolResult) if result.document]
    reached = dict.fromkeys([*library.documents, *results])
    others = [key for key in reached if key not in objection.documents]
    search = replace(library.asked(objection.text), documents=others)
    hits = await search.evidence(objection.text, "for", debate.open.focus, READ)
    return Retrieval(purpose="objection", query=objection.text, hits=hits)


def _backs(debate: Debate, hit: Hit) -> Choose:
    def read(answer: Answer) -> Screening:
        bearing, chance = referee.rule(answer, hit.odds or (0, 0))
        return Screening(quote=hit.quote.id, bearing=bearing, confidence=chance)

    view = referee.view(debate.objections[-1].text, hit.quote.text)
    key = f"objection/{len(debate.objections)}/{hit.quote.id}"
    return Choose(key, REFEREE, view, referee.OPTIONS, read)
