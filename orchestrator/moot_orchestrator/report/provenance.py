"""What stands behind any node of a debate, down to each quote in its source."""

from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel

from moot_graph.analysts.network import Network, Node, network
from moot_graph.analysts.projection import cited, node_id, node_parts
from moot_graph.errors import NotFound
from moot_graph.quote import Quote
from moot_graph.standing import standing
from moot_graph.state import Debate, Dispute
from moot_graph.storage.store import Row, Store
from moot_graph.verdict import outcome
from moot_knowledge.readers.blocks import FRONT_MATTER
from moot_orchestrator.report import claim_entries
from moot_orchestrator.report.brief import Claim, Evidence
from moot_orchestrator.report.transcript import Line

MARGIN = 300
HEAD = 30_000  # a quote this near the start may have front matter in its margin


class Passage(Evidence, frozen=True):
    """`before` and `after` are null where the source is no longer stored."""

    before: str | None = None
    after: str | None = None


class Raised(BaseModel, frozen=True):
    id: str
    role: str
    check: str
    text: str
    status: Literal["open", "upheld", "dismissed"]
    ruling: str | None
    caveat: bool  # dismissed, but the reader should know
    passage: Passage | None


class Dossier(BaseModel, frozen=True):
    claim: Claim
    statement: str  # as its author worded it
    author: str
    revises: str | None
    passages: list[Passage]  # its evidence, then its limit and its cited conditions
    challenges: list[Raised]
    turns: list[Line]


class Provenance(BaseModel, frozen=True):
    node: Node
    claims: list[Dossier]


async def trace(store: Store, debate: Debate, name: str) -> Provenance:
    graph = network(debate)
    node, keys = behind(debate, graph, name)
    places = [
        {"id": quote.id, "document": quote.document_id, "start": quote.start, "end": quote.end}
        for quote in set(cited(debate))
    ]
    rows = await store.read("documents/around", quotes=places, margin=MARGIN, head=HEAD)
    around = {row["id"]: row for row in rows}
    claims = [_dossier(debate, key, around) for key in keys]
    return Provenance(node=node, claims=claims)


def behind(debate: Debate, graph: Network, name: str) -> tuple[Node, list[str]]:
    node = _node(debate, graph, name)
    return node, _claims(debate, graph, node)


def _node(debate: Debate, graph: Network, name: str) -> Node:
    wanted = (name.casefold(), node_id(debate, name).casefold())
    if node := next((node for node in graph.nodes if node.id.casefold() in wanted), None):
        return node
    raise NotFound(f"Debate {debate.id} has no such node. Name a claim as C1, or an action as A1.")


def _claims(debate: Debate, graph: Network, node: Node) -> list[str]:
    """The nearest ones. Behind the debate itself are its anchors, or else all that fell."""
    if node.label == "Debate":
        return [anchor.docket.id for anchor in outcome(debate).anchors] or list(debate.claims)
    claims = {node_id(debate, key) for key in debate.claims}
    # A role links to every claim that it has challenged, and would bring them all in.
    edges = [edge for edge in graph.edges if edge.type not in ("RAISED", "CHALLENGED")]
    reached = {node.id}
    for _ in range(2):  # a quote may reach its claim through a challenge or a precondition
        near = reached - claims
        reached |= {e.target for e in edges if e.source in near and e.target in claims}
        reached |= {e.source for e in edges if e.target in near and e.source != debate.id}
    found = {node_parts(key)[1] for key in reached & claims}
    return [key for key in debate.claims if key in found]


def _dossier(debate: Debate, key: str, around: Mapping[str, Row]) -> Dossier:
    docket = debate.claims[key]

    def passage(quote: Quote) -> Passage:
        kind = docket.kind if quote in docket.claim.evidence else None
        given = dict(claim_entries.evidence(quote, kind, debate.open.as_of))
        row = around.get(quote.id)
        if row is None or row["quote"] != quote.text:
            return Passage(**given | {"superseded": True})
        before = row["before"]
        if front := FRONT_MATTER.match(row["head"]):
            before = row["head"][front.end() :].lstrip()[-MARGIN:]
        given["superseded"] = not row["current"]
        return Passage(**given, before=before, after=row["after"])

    def raised(dispute: Dispute) -> Raised:
        challenge = dispute.challenge
        return Raised(
            id=node_id(debate, challenge.id),
            role=dispute.role,
            check=challenge.check,
            text=challenge.text,
            status=dispute.status,
            ruling=dispute.ruling and dispute.ruling.reason,
            caveat=dispute in docket.caveats,
            passage=challenge.quote and passage(challenge.quote),
        )

    limit = docket.detail.limitation if docket.detail else None
    quotes = (*docket.claim.evidence, limit, *(p.quote for p in docket.preconditions))
    made = [turn for turn in debate.turns.values() if turn.move is docket.claim]
    return Dossier(
        claim=claim_entries.entry(debate, standing(debate, key)),
        statement=docket.claim.statement,
        author=docket.author,
        revises=docket.claim.revises and node_id(debate, docket.claim.revises),
        passages=[passage(quote) for quote in dict.fromkeys(quotes) if quote],
        challenges=[raised(dispute) for dispute in docket.disputes],
        turns=[Line.of(turn) for turn in (*made, *debate.examination(key))],
    )
