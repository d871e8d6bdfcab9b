"""What an objection has changed, or why it has changed nothing."""

from collections.abc import Iterator

from moot_graph.analysts.projection import node_id
from moot_graph.moves.corrections import Precedent
from moot_graph.quote import Quote
from moot_graph.standing import standing
from moot_graph.state import Debate, Dispute, Docket
from moot_orchestrator.hearing import opening
from moot_orchestrator.protocols.reopening import evidence
from moot_orchestrator.report.brief import Brief, Entry, Section


def precedents(debate: Debate) -> Iterator[Precedent]:
    """Each objection that was upheld in it, by a challenge or by an anchor for the other side."""
    for n, objection in enumerate(debate.objections, 1):
        for docket in (debate.claims[claim] for claim in objection.claims):
            quotes = [d.challenge.quote for d in _told(docket, n)]
            quotes += [new.quote for new in _anchors(debate, n) if new.side != docket.side]
            for quote in filter(None, dict.fromkeys(quotes)):
                yield Precedent(
                    debate=debate.id, text=objection.text, against=docket.quote, quote=quote
                )


def told(debate: Debate, brief: Brief) -> Brief:
    objection, changes = debate.objections[-1], list(_changes(debate))
    who = f"{objection.by} objected" if objection.by else "Objection"
    entries = [Entry(lead=f"{who} to {objection.node}:", text=f"“{objection.text}”"), *changes]
    if not debate.finished:
        entries.append(
            Entry(lead="The verdict", text=f"was {objection.verdict}, and is open again.")
        )
    elif not changes:
        entries.append(Entry(lead="Nothing changed.", text=_why_not(debate)))
    elif brief.verdict == objection.verdict:
        entries.append(Entry(lead="The verdict", text=f"is still {brief.verdict}."))
    else:
        entries.append(Entry(lead="The verdict", text=f"was {objection.verdict}."))
    if debate.finished and changes and objection.recommendation not in (None, brief.recommendation):
        entries.append(Entry(lead="The recommendation was:", text=str(objection.recommendation)))
    heard = debate.finished or debate.status == "suspended"
    upheld = bool(changes) if heard else None
    outcome = objection.model_dump(include={"node", "text", "by"}) | {"upheld": upheld}
    sections = [Section(heading="The objection", entries=entries), *brief.sections]
    return brief.model_copy(
        update={"sections": sections, "details": brief.details | {"objection": outcome}}
    )


def _raised(docket: Docket, n: int) -> list[Dispute]:
    return [d for d in docket.disputes if d.challenge.id.startswith(f"{docket.id}-objection{n}.")]


def _told(docket: Docket, n: int) -> list[Dispute]:
    """A passage that had already been set against the claim changes nothing."""
    own = _raised(docket, n)
    earlier = docket.disputes[: docket.disputes.index(own[0])] if own else ()
    known = {d.challenge.quote for d in earlier if d in docket.caveats}
    return [d for d in own if d.upheld or (d in docket.caveats and d.challenge.quote not in known)]


def _anchors(debate: Debate, n: int) -> list[Docket]:
    own = (docket for docket in debate.dockets if docket.id.startswith(f"O{n}."))
    return [docket for docket in own if standing(debate, docket.id).status == "anchor"]


def _quoted(quote: Quote) -> str:
    return f"“{quote.text}” ({quote.document})"


def _changes(debate: Debate) -> Iterator[Entry]:
    n = len(debate.objections)
    for docket in debate.dockets:
        for dispute in _told(docket, n):
            if quote := dispute.challenge.quote:
                lead = f"{docket.id} fell." if dispute.upheld else f"{docket.id} has a new caveat."
                text = f"It cites {_quoted(docket.quote)}, and {dispute.challenge.text}: "
                text += f"{_quoted(quote)}."
                yield Entry(lead=lead, text=text, node=node_id(debate, docket.id))
    for docket in _anchors(debate, n):
        lead, node = f"A new anchor, {docket.side}:", node_id(debate, docket.id)
        yield Entry(lead=lead, text=f"{_quoted(docket.quote)}.", node=node)


def _why_not(debate: Debate) -> str:
    objection, n = debate.objections[-1], len(debate.objections)
    if f"objection/{n}/found" not in debate.turns:
        return "It has not been heard yet."
    if quotes := evidence.evidence(debate):
        read = "; ".join(map(_quoted, quotes))
        return f"What speaks for it does not tell against the claim, or had been heard: {read}."
    read = "; ".join(_quoted(hit.quote) for hit in opening.hits(debate, f"objection/{n}/found"))
    given = "Its document says nothing near it. " * bool(objection.documents)
    return f"{given}No sentence bears it out." + f" The nearest: {read}." * bool(read)
