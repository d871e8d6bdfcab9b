"""What stands behind any node of a debate, down to each quote in its source."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from pydantic import BaseModel

from moot_graph.analysts.network import Network, Node, network
from moot_graph.analysts.projection import cited, node_id, node_parts
from moot_graph.errors import NotFound
from moot_graph.quote import Kind, Quote
from moot_graph.standing import standing
from moot_graph.state import Debate, Dispute
from moot_graph.storage.store import Row, Store
from moot_graph.verdict import outcome
from moot_graph.weighing import weigh
from moot_knowledge.readers.blocks import FRONT_MATTER
from moot_orchestrator.report import claim_entries, finding_entries
from moot_orchestrator.report.brief import Claim, Evidence, Finding
from moot_orchestrator.report.transcript import Line
from moot_orchestrator.report.translations import Wording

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


class Exhibit(BaseModel, frozen=True):
    finding: Finding
    passages: list[Passage]


class Provenance(BaseModel, frozen=True):
    node: Node
    findings: list[Exhibit]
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
    exhibits = list(_exhibits(debate, _findings(graph, node), around))
    return Provenance(node=node, findings=exhibits, claims=claims)


def behind(debate: Debate, graph: Network, name: str) -> tuple[Node, list[str]]:
    node = _node(debate, graph, name)
    return node, _claims(debate, graph, node)


def _node(debate: Debate, graph: Network, name: str) -> Node:
    wanted = (name.casefold(), node_id(debate, name).casefold())
    if node := next((node for node in graph.nodes if node.id.casefold() in wanted), None):
        return node
    raise NotFound(
        f"Debate {debate.id} has no such node. Name a claim as C1, or a memo's sentence as S1."
    )


def _findings(graph: Network, node: Node) -> list[str]:
    """Those that it cites, rests on or gathers. A cited claim brings none that fell."""
    found = {one.id: one for one in graph.nodes if one.label == "Finding"}

    def ends(source: str, kind: str) -> list[str]:
        return [edge.target for edge in graph.edges if (edge.source, edge.type) == (source, kind)]

    keys = [node.id, *ends(node.id, "RESTS_ON")]
    for end in ends(node.id, "CITES"):
        own = ends(end, "RESTS_ON")
        keys += [end, *(key for key in own if found[key].properties["status"] != "rejected")]
    if node.label in ("Issue", "Option", "Evidence"):
        keys += [edge.source for edge in graph.edges if edge.target == node.id]
    return [node_parts(key)[1] for key in dict.fromkeys(keys) if key in found]


def _claims(debate: Debate, graph: Network, node: Node) -> list[str]:
    """The nearest ones. Behind the debate itself are its anchors, or else all that fell."""
    if node.label == "Debate":
        return [anchor.docket.id for anchor in outcome(debate).anchors] or list(debate.claims)
    if node.label in ("MemoSentence", "Finding", "Issue", "Option"):
        weighed = weigh(debate).findings
        ends = (e.target for e in graph.edges if (e.source, e.type) == (node.id, "CITES"))
        keys = {weighed[key].claim for key in _findings(graph, node)}
        keys |= {node_parts(key)[1] for key in ends}
        return [key for key in debate.claims if key in keys]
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


def _exhibits(debate: Debate, keys: Sequence[str], around: Mapping[str, Row]) -> Iterator[Exhibit]:
    weighed, say = weigh(debate).findings if keys else {}, Wording.in_debate(debate)
    for one in (weighed[key] for key in keys):
        found = one.finding
        passages = [_passage(debate, quote, found.kind, around) for quote in found.evidence]
        yield Exhibit(finding=finding_entries.entry(debate, one, say), passages=passages)


def _passage(debate: Debate, quote: Quote, kind: Kind | None, around: Mapping[str, Row]) -> Passage:
    given = dict(claim_entries.evidence(quote, kind, debate.open.as_of))
    row = around.get(quote.id)
    if row is None or row["quote"] != quote.text:
        return Passage(**given | {"superseded": True})
    before = row["before"]
    if front := FRONT_MATTER.match(row["head"]):
        before = row["head"][front.end() :].lstrip()[-MARGIN:]
    given["superseded"] = not row["current"]
    return Passage(**given, before=before, after=row["after"])


def _dossier(debate: Debate, key: str, around: Mapping[str, Row]) -> Dossier:
    docket = debate.claims[key]

    def passage(quote: Quote) -> Passage:
        return _passage(debate, quote, claim_entries.kind_of(debate, quote, docket), around)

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
    made = [turn for turn in debate.turns.values() if docket.claim in turn.moves]
    return Dossier(
        claim=claim_entries.entry(debate, standing(debate, key)),
        statement=docket.claim.statement,
        author=docket.author,
        revises=docket.claim.revises and node_id(debate, docket.claim.revises),
        passages=[passage(quote) for quote in dict.fromkeys(quotes) if quote],
        challenges=[raised(dispute) for dispute in docket.disputes],
        turns=[Line.of(turn) for turn in (*made, *debate.examination(key))],
    )
