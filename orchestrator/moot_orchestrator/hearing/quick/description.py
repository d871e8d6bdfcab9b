"""What kind of evidence a finding is, and how its study was designed."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from moot_graph.moves import Retrieval
from moot_graph.moves.findings import Design, Finding
from moot_graph.quote import Kind, Quote
from moot_graph.state import Debate
from moot_graph.weighing import frame_of
from moot_orchestrator.hearing import shelf
from moot_orchestrator.hearing.quick import words
from moot_orchestrator.protocol import Agenda
from moot_orchestrator.referee import REFEREE
from moot_orchestrator.steps import Look

if TYPE_CHECKING:
    from moot_knowledge.library import Library

# Not "Theory": a model that starts on "The" would start a sentence with it.
KINDS: dict[str, Kind] = {
    "Data": "result",
    "Forecast": "forecast",
    "Logic": "theory",
    "Opinion": "opinion",
    "Rule": "provision",
}
DESIGNS: dict[str, Design | None] = {
    "Random": "randomised",
    "Compared": "comparison group",
    "Unstated": None,
}
METHOD = "Participants were randomly assigned to groups, or compared with a control group."


def steps(debate: Debate, key: str, finding: Finding) -> Agenda:
    first = finding.evidence[0]
    yield words.ask(f"{key}/kind", "kind", list(KINDS), first, quote=words.shown(finding.evidence))
    # A design matters only to what something does, and is asked once for a document.
    causal = any(issue.causal and issue.id == finding.issue for issue in frame_of(debate).issues)
    if causal and words.said(debate, f"{key}/kind") == "Data":
        study = _study(first)
        yield Look(f"{study}/method", REFEREE, partial(_method, first))
        for hit in shelf.hits(debate, f"{study}/method"):
            slots = {"title": first.title, "quote": hit.quote.text}
            yield words.ask(f"{study}/design", "design", list(DESIGNS), hit.quote, **slots)


def of(debate: Debate, key: str, finding: Finding) -> Finding | None:
    """None where the model failed to say what it is."""
    if not (kind := KINDS.get(words.said(debate, f"{key}/kind") or "")):
        return None
    design = DESIGNS.get(words.said(debate, f"{_study(finding.evidence[0])}/design") or "")
    return finding.model_copy(update={"kind": kind, "design": design if kind == "result" else None})


def _study(quote: Quote) -> str:
    return f"study/{quote.document_id}"


async def _method(quote: Quote, library: "Library") -> Retrieval:
    hits = await replace(library, documents=[quote.document_id]).nearest(METHOD, 1)
    return Retrieval(purpose="method", query=METHOD, hits=hits)
