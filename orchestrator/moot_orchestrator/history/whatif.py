"""A debate's anchors and verdict without some of what they rest on. It calls no model."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Any

import networkx
from pydantic import BaseModel

from moot_graph import fragility
from moot_graph.analysts.projection import node_id
from moot_graph.errors import BadInput, one_line
from moot_graph.fragility import Part
from moot_graph.standing import standings
from moot_graph.state import Debate
from moot_graph.verdict import Verdict, outcome, verdict
from moot_graph.weighing import weigh
from moot_graph.weighing.certainty import Certainty
from moot_orchestrator.report.brief import Claim, Outdated
from moot_orchestrator.report.claim_entries import entry


class Lost(BaseModel, frozen=True):
    """A finding that is no longer weighed."""

    id: str
    text: str
    document: str


class WhatIf(BaseModel, frozen=True):
    id: str
    outdated: Outdated | None = None
    question: str
    without: list[str]
    verdict_before: Verdict | None  # both are None until the debate has finished
    verdict: Verdict | None
    certainty_before: Certainty | None = None
    certainty: Certainty | None = None
    choice_before: str | None = None  # the option that is recommended
    choice: str | None = None
    findings_lost: list[Lost] = []
    anchors: list[Claim]  # all of them, best first
    fallen: list[Claim]
    reopened: list[Claim]  # no longer felled, but never examined to the end


def suppose(debate: Debate, names: Sequence[str]) -> WhatIf:
    if not names:
        raise BadInput("Nothing is left out. Name a source or a node with --without.")
    graph = fragility.reliance(debate)
    parts = [_named(debate, graph, name) for name in names]
    changed = fragility.without(debate, graph, parts)
    result, before = outcome(changed), standings(debate)
    moved = [(before[key].status, now) for key, now in standings(changed).items()]
    moved = [(was, now) for was, now in moved if was != now.status]
    return WhatIf(
        id=debate.id,
        question=debate.open.question,
        without=[graph.nodes[part]["name"] for part in parts],
        verdict_before=verdict(debate) if debate.finished else None,
        verdict=result.verdict if debate.finished else None,
        anchors=[entry(changed, anchor) for anchor in result.anchors],
        fallen=[entry(changed, now) for was, now in moved if was == "anchor"],
        reopened=[entry(changed, now) for _, now in moved if now.status == "proposed"],
        **({} if debate.is_legacy or not debate.finished else _weighed(debate, changed)),
    )


def _weighed(debate: Debate, changed: Debate) -> dict[str, Any]:
    was, now = weigh(debate), weigh(changed)
    left = {key for key, one in now.findings.items() if one.status == "stands"}
    stood = (one for one in debate.found if was.findings[one.id].status == "stands")
    return {
        "certainty_before": was.certainty,
        "certainty": now.certainty,
        "choice_before": was.choice and was.choice.text,
        "choice": now.choice and now.choice.text,
        "findings_lost": [
            Lost(id=node_id(debate, one.id), text=one.text, document=one.evidence[0].document)
            for one in stood
            if one.id not in left
        ],
    }


def _named(debate: Debate, graph: "networkx.DiGraph[Part]", name: str) -> Part:
    """By its id, path or name, or else by a part of a source's, study's or document's name."""
    wanted = name.strip().casefold().removeprefix(f"{debate.id}-")
    sources = [part for part in graph if part.kind in ("source", "document", "study")]
    for found in (
        [part for part in graph if part.key.casefold() == wanted][:1],
        [part for part in sources if part.key.casefold() == PurePosixPath(wanted).name][:1],
        [part for part in sources if part.kind == "source" and wanted in part.key],
        [part for part in sources if part.kind == "study" and wanted in part.key],
        [part for part in sources if wanted in part.key.casefold()],
    ):
        if len(found) == 1 and wanted:
            return found[0]
        if found:
            break
    known = dict.fromkeys(graph.nodes[part]["name"] for part in found or sources)
    raise BadInput(
        f"{name} names {'more than one source' if found else 'nothing'} in debate {debate.id}. "
        f"Give a node such as C1, C1-P1 or F1.1, or one of: {one_line('; '.join(known), 600)}."
    )
