"""What a verdict rests on, and what would be left of it if one thing fell."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

import networkx

from moot_graph.moves import Challenge, Ruling
from moot_graph.quote import Quote
from moot_graph.state import Debate, Dispute, Docket
from moot_graph.verdict import Verdict, verdict

SUPPOSED = "it is supposed to fall"


class Part(NamedTuple):
    kind: str  # source, document, evidence, precondition, claim or challenge
    key: str


class Linchpin(NamedTuple):
    part: Part
    name: str
    verdict: Verdict  # without it


def reliance(debate: Debate) -> "networkx.DiGraph[Part]":
    """An edge runs from each part to what falls with it. Every node has a `name`."""
    graph: networkx.DiGraph[Part] = networkx.DiGraph()

    def cite(quote: Quote, user: Part) -> None:
        chain = {
            Part("source", quote.source): quote.source_name,
            Part("document", quote.document): quote.document,
            Part("evidence", quote.id): quote.text,
        }
        graph.add_nodes_from((part, {"name": name}) for part, name in chain.items())
        networkx.add_path(graph, [*chain, user])

    for docket in debate.claims.values():
        graph.add_node(claim := Part("claim", docket.id), name=docket.claim.statement)
        for quote in docket.claim.evidence:
            cite(quote, claim)
        for n, precondition in enumerate(docket.preconditions, 1):
            graph.add_node(needed := Part("precondition", f"{docket.id}-P{n}"))
            graph.nodes[needed]["name"] = precondition.text
            if precondition.essential:
                graph.add_edge(needed, claim)
        for challenge in (dispute.challenge for dispute in docket.disputes):
            graph.add_node(raised := Part("challenge", challenge.id), name=challenge.text)
            if challenge.quote:
                cite(challenge.quote, raised)
            if challenge.ground == "contradiction" and f"{docket.id}-age" in _upheld(docket):
                graph.add_edge(raised, Part("challenge", f"{docket.id}-age"))
    graph.add_edges_from((Part("claim", b), Part("claim", a)) for a, b in debate.depends)
    return graph


def without(debate: Debate, graph: "networkx.DiGraph[Part]", parts: Collection[Part]) -> Debate:
    """The state if `parts` fell. A claim that one of them felled is back where it was."""
    fallen = set(parts).union(*(networkx.descendants(graph, part) for part in parts))
    claims = {key: _without(debate, docket, fallen) for key, docket in debate.claims.items()}
    return replace(debate, claims=claims, conclusion=None)


def linchpins(debate: Debate) -> Iterator[Linchpin]:
    """Each single source or precondition without which the verdict would be another."""
    graph, standing = reliance(debate), verdict(debate)
    for kind in ("source", "precondition"):
        for part in (part for part in graph if part.kind == kind):
            if (changed := verdict(without(debate, graph, [part]))) != standing:
                yield Linchpin(part, graph.nodes[part]["name"], changed)


def _upheld(docket: Docket) -> set[str]:
    return {ruling.challenge for ruling in docket.upheld}


def _without(debate: Debate, docket: Docket, fallen: set[Part]) -> Docket:
    def heard(dispute: Dispute) -> Dispute:
        key = dispute.challenge.id
        dismissed = Ruling(challenge=key, upheld=False, reason=SUPPOSED)
        return replace(dispute, ruling=dismissed) if Part("challenge", key) in fallen else dispute

    docket = replace(docket, disputes=tuple(map(heard, docket.disputes)))
    if Part("claim", docket.id) not in fallen:
        return docket if docket.upheld else replace(docket, response=None)
    key, cited = f"{docket.id}-supposed", tuple(quote.id for quote in docket.claim.evidence)
    raised = Challenge(id=key, target=docket.id, check="source", ground="supposed", text=SUPPOSED)
    ruling = Ruling(challenge=key, upheld=True, reason=SUPPOSED, rejects=cited)
    felled = Dispute(raised, docket.examiner, debate.last.time, ruling)
    return replace(docket, disputes=(*docket.disputes, felled))
