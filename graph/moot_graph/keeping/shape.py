"""A debate's graph as plain nodes and edges: the one stored, and the one that its log gives."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from moot_graph.analysts import projection
from moot_graph.state import Debate
from moot_graph.storage.store import Row, Store

Edge = tuple[str, str, str]
# The time of a merge, and a quote's link to a duplicate, which later ingestions may change.
UNCOMPARED = ("merged", "origin")


@dataclass
class Shape:
    nodes: dict[str, Row] = field(default_factory=dict)
    edges: dict[Edge, list[Row]] = field(default_factory=dict)

    def node(self, properties: Row, *labels: str) -> str:
        kept = {k: v for k, v in properties.items() if v is not None}
        self.nodes[properties["id"]] = kept | {"labels": sorted(labels)}
        return str(properties["id"])

    def own(self, properties: Row, label: str, *others: str) -> str:
        return self.node(properties, f"Moot{label}", label, *others)

    def edge(self, start: str, kind: str, end: str | None, /, **properties: object) -> None:
        if end:
            kept = {key: value for key, value in properties.items() if value is not None}
            self.edges.setdefault((start, kind, end), []).append(kept)


def expected(debate: Debate) -> Shape:
    """Written apart from `analysts/merge`, so that it checks that query too."""
    rows, shape = projection.rows(debate), Shape()
    shape.edge(shape.own(rows["debate"], "Debate"), "REFRESHES", debate.open.parent)
    for row in rows["roles"]:
        role = shape.own({"id": row["id"], "name": row["name"]}, "Role", row["label"])
        shape.edge(role, "TAKES_PART_IN", debate.id)
    for row in {row["node"]["id"]: row for row in rows["evidence"]}.values():
        shape.edge(shape.own(row["node"], "Evidence"), "FROM", row["document"])
    _hearing(debate, rows, shape)
    for row in rows["claims"]:
        claim = shape.own(row["node"], "Claim")
        shape.edge(debate.id, "HAS_CLAIM", claim)
        shape.edge(row["author"], "ASSERTED", claim)
        shape.edge(claim, "REVISES", row["revises"])
        shape.edge(claim, "LIMITED_BY", row["limitation"])
        shape.edge(claim, "CARRIED_FROM", row["node"]["prior"])
        shape.edge(claim, "BEARS_ON", row["issue"])
        for finding in row["findings"]:
            shape.edge(claim, "RESTS_ON", finding)
        for cited in row["evidence"]:
            shape.edge(claim, "SUPPORTED_BY", cited.pop("id"), **cited)
    for claim, premise in rows["depends"]:
        shape.edge(claim, "DEPENDS_ON", premise)
    for row in rows["preconditions"]:
        shape.edge(row["claim"], "ASSUMES", needed := shape.own(row["node"], "Precondition"))
        shape.edge(needed, "SUPPORTED_BY", row["evidence"])
    for row in rows["challenges"]:
        shape.edge(row["role"], "RAISED", raised := shape.own(row["node"], "Challenge"))
        shape.edge(raised, "TARGETS", row["target"])
        shape.edge(raised, "SUPPORTED_BY", row["evidence"])
        said = {"check": row["node"]["check"], "status": row["node"]["status"]}
        said |= {"challenge": raised, "timestamp": row["timestamp"]}
        shape.edge(row["role"], "CHALLENGED", row["target"], **said)
    for row in rows["conclusions"]:
        shape.edge(debate.id, "CONCLUDED", action := shape.own(row["node"], "Conclusion"))
        for anchor in dict.fromkeys(row["anchors"]):
            shape.edge(action, "DEPENDS_ON", anchor)
    return shape


def _hearing(debate: Debate, rows: Row, shape: Shape) -> None:
    for issue in rows["issues"]:
        shape.edge(debate.id, "HAS_ISSUE", shape.own(issue, "Issue"))
    for row in rows["options"]:
        shape.edge(debate.id, "HAS_OPTION", option := shape.own(row["node"], "Option"))
        for rating in row["ratings"]:
            said = {name: rating[name] for name in ("direction", "certainty")}
            shape.edge(option, "RATED_ON", rating["issue"], **said)
    for row in rows["findings"]:
        shape.edge(debate.id, "HAS_FINDING", finding := shape.own(row["node"], "Finding"))
        shape.edge(finding, "BEARS_ON", row["issue"])
        shape.edge(finding, "ABOUT", row["option"])
        for quote in row["evidence"]:
            shape.edge(finding, "SUPPORTED_BY", quote)
    for row in rows["sentences"]:
        shape.edge(debate.id, "STATES", sentence := shape.own(row["node"], "MemoSentence"))
        shape.edge(sentence, "BEARS_ON", row["issue"])
        for cited in row["cites"]:
            shape.edge(sentence, "CITES", cited)


async def stored(store: Store, debate: str) -> Shape:
    [row] = await store.read("keeping/subgraph", debate=debate, links=projection.LINKS)
    shape = Shape()
    for labels, properties, edges in row["nodes"]:
        start = shape.node(properties, *labels)
        for kind, end, said in edges:
            shape.edge(start, kind, end or "a node without an id", **said)
    return shape


async def differences(store: Store, wanted: Shape, found: Shape) -> list[str]:
    # A link to a deleted debate, or to a document that went with its collection, has no end.
    beyond = [end for _, _, end in wanted.edges if end not in wanted.nodes]
    [row] = await store.read("keeping/present", ids=beyond)
    gone = set(beyond) - set(row["ids"])
    edges = {edge: said for edge, said in wanted.edges.items() if edge[2] not in gone}
    for node in (*wanted.nodes.values(), *found.nodes.values()):
        node["labels"] = [label for label in node["labels"] if label not in store.taken]
    return list(_differences(Shape(wanted.nodes, edges), found))


def _differences(wanted: Shape, found: Shape) -> Iterator[str]:
    for key in wanted.nodes | found.nodes:
        should, does = wanted.nodes.get(key), found.nodes.get(key)
        if should is None or does is None:
            yield f"node {key} {'is missing' if should else 'is not in the log'}"
        elif names := [
            name
            for name in should | does
            if should.get(name) != does.get(name) and name not in UNCOMPARED
        ]:
            yield f"node {key} differs from the log in: {', '.join(names)}"
    for edge in wanted.edges | found.edges:
        said = [
            sorted(str(sorted(r.items())) for r in s.edges.get(edge, ())) for s in (wanted, found)
        ]
        if said[0] != said[1]:
            fault = "differs from the log" if said[1] else "is missing"
            yield "the link ({})-[{}]->({}) ".format(*edge) + fault
