"""One debate's graph as data, at any turn, and each claim's entropy round by round."""

from typing import Any

from pydantic import BaseModel

from moot_graph import state
from moot_graph.analysts.projection import node_id
from moot_graph.keeping.shape import expected
from moot_graph.standing import ClaimStatus, standings
from moot_graph.state import Debate


class Node(BaseModel, frozen=True):
    id: str
    label: str
    text: str
    properties: dict[str, Any]


class Edge(BaseModel, frozen=True):
    source: str
    type: str
    target: str
    properties: dict[str, Any]


class Network(BaseModel, frozen=True):
    """As in Neo4j, less the links to documents and to other debates."""

    turn: int
    nodes: list[Node]
    edges: list[Edge]


class Point(BaseModel, frozen=True):
    round: int
    entropy: float
    status: ClaimStatus


class Course(BaseModel, frozen=True):
    claim: str
    text: str
    points: list[Point]


def network(debate: Debate, turn: int | None = None) -> Network:
    if turn is not None:
        debate = state.fold(list(debate.turns.values())[: turn + 1])
    shape, nodes = expected(debate), []
    for key, found in shape.nodes.items():
        labels = found.pop("labels")
        label = next(name.removeprefix("Moot") for name in labels if name.startswith("Moot"))
        text = found.get("text") or found.get("question") or found.get("name", "")
        nodes.append(Node(id=key, label=label, text=text, properties=found))
    edges = [
        Edge(source=source, type=kind, target=target, properties=properties)
        for (source, kind, target), each in shape.edges.items()
        for properties in each
        if target in shape.nodes
    ]
    return Network(turn=debate.last.seq, nodes=nodes, edges=edges)


def courses(debate: Debate) -> list[Course]:
    """Each claim as it stood at the end of every round since it was made."""
    first, *rest = debate.turns.values()
    now, ends = state.fold([first]), {}
    for turn in rest:
        now = state.step(now, turn)
        ends[now.rounds] = now
    points: dict[str, list[Point]] = {key: [] for key in debate.claims}
    for n, end in ends.items():
        for key, claim in standings(end).items():
            points[key].append(Point(round=n, entropy=round(claim.entropy, 3), status=claim.status))
    return [
        Course(claim=node_id(debate, one.id), text=one.claim.statement, points=points[one.id])
        for one in debate.dockets
    ]
