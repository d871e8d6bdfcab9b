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
from moot_orchestrator.hearing.quick import selection, words
from moot_orchestrator.protocol import Agenda
from moot_orchestrator.referee import REFEREE
from moot_orchestrator.steps import Look

if TYPE_CHECKING:
    from moot_knowledge.library import Library

# Not "Theory": a model that starts on "The" would start a sentence with it.
KINDS: dict[str, Kind] = {
    "Result": "result",
    "Forecast": "forecast",
    "Principle": "theory",
    "Opinion": "opinion",
    "Law": "provision",
}
# The entailment model reads these off a document's own sentences. A 3B model finds them in any.
DESIGNS: dict[Design, str] = {
    "randomised": "Participants were randomly assigned to groups.",
    "comparison group": "It was compared with others that did not have it.",
}
BINDING = 0.6  # the chance that a provision needs, since it starts at high certainty
METHOD_SENTENCES = 3
ENTAILED = 2.0  # log-odds


def steps(debate: Debate, key: str, finding: Finding) -> Agenda:
    first = finding.evidence[0]
    yield words.ask(f"{key}/kind", "kind", list(KINDS), first, quote=words.shown(finding.evidence))
    # A design matters only to what something does, and is read once for a document.
    causal = any(issue.causal and issue.id == finding.issue for issue in frame_of(debate).issues)
    if causal and words.said(debate, f"{key}/kind") == "Result":
        for design in DESIGNS:
            yield Look(_key(first, design), REFEREE, partial(_method, first, DESIGNS[design]))
            if _design(debate, first):
                return


def of(debate: Debate, key: str, finding: Finding) -> Finding | None:
    """None where the model failed to say what it is."""
    if not (kind := KINDS.get(words.said(debate, f"{key}/kind") or "")):
        return None
    if kind == "provision" and words.chance(debate, f"{key}/kind") < BINDING:
        kind = "theory"
    first = finding.evidence[0]
    own = kind == "result" and not first.second_hand
    return finding.model_copy(
        update={"kind": kind, "design": _design(debate, first) if own else None}
    )


def _key(quote: Quote, design: Design) -> str:
    return f"study/{quote.document_id}/{design}"


def _design(debate: Debate, quote: Quote) -> Design | None:
    for design in DESIGNS:
        odds = (hit.odds for hit in shelf.hits(debate, _key(quote, design)) if hit.odds)
        if any(yes - max(no, 0) >= ENTAILED for yes, no in odds):
            return design
    return None


async def _method(quote: Quote, method: str, library: "Library") -> Retrieval:
    hits = await replace(library, documents=[quote.document_id]).nearest(method, METHOD_SENTENCES)
    found = await selection.with_odds(library, method, method, list(hits))
    return found.model_copy(update={"purpose": "method"})
