"""The argument as GraphML, and in the Argument Interchange Format."""

import io
from json import dumps
from typing import Any

import networkx

from moot.exports import Case
from moot.exports.csv_cells import as_text
from moot_graph.analysts.network import Edge, Node, network
from moot_orchestrator.report.plain_text import plain

ARGUED = ("Debate", "Conclusion", "Claim", "Evidence", "Precondition", "Challenge")
SCHEMES = {"RA": "Default Inference", "CA": "Default Conflict"}


def graphml(case: Case) -> bytes:
    def kept(properties: dict[str, Any]) -> dict[str, Any]:
        # GraphML has no lists or dates, and XML no control characters.
        return {
            name: value if isinstance(value, int | float) else plain(as_text(value))
            for name, value in properties.items()
            if name != "id"
        }

    found = network(case.debate)
    graph: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
    if case.notice:
        graph.add_node(f"{case.debate.id}-notice", label="Notice", text=case.notice)
    for node in found.nodes:
        graph.add_node(node.id, **kept(node.properties | {"label": node.label, "text": node.text}))
    for n, edge in enumerate(found.edges):
        graph.add_edge(edge.source, edge.target, n, **kept(edge.properties), type=edge.type)
    file = io.BytesIO()
    networkx.write_graphml(graph, file, named_key_ids=True)
    return file.getvalue()


def aif(case: Case) -> str:
    """A dismissed challenge is attacked by its ruling, so what stands can be computed again."""
    found, time = network(case.debate), f"{case.debate.last.time:%Y-%m-%d %H:%M:%S}"
    known = {node.id: node for node in found.nodes if node.label in ARGUED}
    texts = {f"{case.debate.id}-notice": ("I", case.notice)} if case.notice else {}
    texts |= {key: ("I", _said(node)) for key, node in known.items()}
    edges_of = (edge for edge in found.edges if {edge.source, edge.target} <= known.keys())
    links = [link for edge in edges_of if (link := _link(edge, known))]
    # A quote that only a finding without a claim cites bears on nothing.
    found_quotes = {quote.id for one in case.debate.found for quote in one.evidence}
    for key in found_quotes - {end for link in links for end in link}:
        del texts[key]
    for node in known.values():
        if node.label == "Challenge" and node.properties["status"] == "dismissed":
            texts[ruling := f"{node.id}-ruling"] = ("I", f"Dismissed: {node.properties['reason']}")
            links.append((ruling, "CA", node.id))
    ends = []
    for n, (premise, kind, conclusion) in enumerate(links, 1):
        texts[scheme := f"{case.debate.id}-S{n}"] = (kind, SCHEMES[kind])
        ends += [(premise, scheme), (scheme, conclusion)]
    nodes = [
        {"nodeID": key, "text": text, "type": kind, "timestamp": time}
        for key, (kind, text) in texts.items()
    ]
    edges = [
        {"edgeID": str(n), "fromID": start, "toID": end, "formEdgeID": None}
        for n, (start, end) in enumerate(ends, 1)
    ]
    return dumps({"nodes": nodes, "edges": edges, "locutions": []}, ensure_ascii=False, indent=2)


def _said(node: Node) -> str:
    if node.label == "Evidence":
        scanned = ", read by OCR" if node.properties.get("ocr") else ""
        return f"“{node.text}” ({node.properties['source']}{scanned})"
    return node.properties.get("proposition", node.text) or ""


def _link(edge: Edge, known: dict[str, Node]) -> tuple[str, str, str] | None:
    """The premise, how it bears, and what it bears on."""
    match edge.type:
        case "SUPPORTED_BY" | "ASSUMES" | "DEPENDS_ON":
            return edge.target, "RA", edge.source
        case "TARGETS":
            return edge.source, "CA", edge.target
        case "HAS_CLAIM" if side := known[edge.target].properties.get("side"):
            return edge.target, "RA" if side == "for" else "CA", edge.source
    return None
