"""Writes the brief from a debate's state. A model wrote only its claims, conditions and actions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from moot_graph import fragility
from moot_graph.analysts.projection import node_id
from moot_graph.moves import Halt, Trace
from moot_graph.moves.corrections import Triage
from moot_graph.moves.deliberation import Toolkit, ToolResult
from moot_graph.standing import standings
from moot_graph.state import Debate
from moot_graph.storage.feedback import WEAK
from moot_graph.verdict import TOP, Outcome, outcome, ranked, same_point
from moot_orchestrator.hearing import filtered
from moot_orchestrator.report import spending, summary
from moot_orchestrator.report.brief import Action, Brief, Entry, Linchpin, Section
from moot_orchestrator.report.claim_entries import finding
from moot_orchestrator.report.plain_text import counted
from moot_orchestrator.report.translations import Wording

FLAGGED = 0.5


def write(debate: Debate, ended_by: str, of_statement: bool = False) -> Brief:
    """`of_statement` says that one statement was checked, so that nobody argued a side."""
    result, say = outcome(debate), Wording.of(debate.open.question)
    result = _citing_first(debate, result)
    verdict, claims = result.verdict if debate.finished else None, standings(debate).values()
    fallen = [s for s in claims if s.status not in ("anchor", "proposed")]
    watched = ranked(debate, [s for s in fallen if s.status == "watch"])
    unproven = watched[0] if watched and verdict == "undecided" else None
    actions = [
        Action(verb=a.verb, text=a.text, anchors=[node_id(debate, key) for key in a.anchors])
        for a in (debate.conclusion.actions if debate.conclusion else ())
    ]
    anchors = [finding(debate, anchor) for anchor in result.top]
    return Brief(
        id=debate.id,
        protocol=debate.open.protocol,
        checks=debate.open.checks,
        question=debate.open.question,
        language=say.language,
        proposition=debate.proposition,
        stance=debate.open.stance,
        as_of=debate.open.as_of,
        status=debate.status,
        verdict=verdict,
        conditions=summary.conditions(anchors, say) if verdict == "contested" else None,
        evidence_base=summary.evidence_base(debate, result, say),
        recommendation=" ".join(action.text + say(".") for action in actions) or None,
        actions=actions,
        anchors=anchors,
        other_anchors=[finding(debate, a) for a in result.anchors if a not in result.top],
        unproven=unproven and finding(debate, unproven),
        open=[finding(debate, claim) for claim in claims if claim.status == "proposed"],
        rejected=[finding(debate, claim) for claim in fallen if claim is not unproven],
        unknown=[*summary.unknown(debate, result, anchors, say, of_statement)] if verdict else [],
        rounds=debate.rounds,
        ended_by=ended_by,
        warnings=list(_warnings(debate)),
        usage=debate.usage.model_copy(update={"seconds": round(debate.usage.seconds, 1)}),
        cost=spending.stated(debate),
        linchpins=[_linchpin(debate, found) for found in fragility.linchpins(debate) if verdict],
        parent=debate.open.parent,
    )


def with_sections(brief: Brief, sections: Mapping[str, Iterable[Entry]], **changes: Any) -> Brief:
    """With those of a protocol's own sections that are not empty, and any field changed."""
    parts = [Section(heading=heading, entries=list(each)) for heading, each in sections.items()]
    return brief.model_copy(update={"sections": [p for p in parts if p.entries], **changes})


def warned(brief: Brief, warnings: Iterable[str]) -> Brief:
    """A protocol's own go first, since callers take the last one as the cause of a halt."""
    return brief.model_copy(update={"warnings": [*warnings, *brief.warnings]})


def _citing_first(debate: Debate, result: Outcome) -> Outcome:
    """An action may rest on anchors other than the strongest. A reader must find those."""
    actions = debate.conclusion.actions if debate.conclusion else ()
    cited = [a for a in result.anchors if any(a.docket.id in one.anchors for one in actions)]
    if all(anchor in result.top for anchor in cited):
        return result
    top = cited + [a for a in result.top if not any(same_point(debate, a, one) for one in cited)]
    sides = {a.docket.side: a for a in reversed(top)}.values()
    kept = [a for n, a in enumerate(top) if n < max(TOP, len(cited)) or a in sides]
    return replace(result, top=tuple(kept))


def _linchpin(debate: Debate, found: fragility.Linchpin) -> Linchpin:
    kind, key = found.part
    name = found.name if kind == "source" else node_id(debate, key)
    return Linchpin(kind=kind, id=name, text=found.name, verdict=found.verdict)


def gaps(debate: Debate) -> list[str]:
    """What the user's MCP servers failed to give."""
    found = [gap for toolkit in debate.moves(Toolkit) for gap in toolkit.gaps]
    found += [result.gap for result in debate.moves(ToolResult) if result.gap]
    return [f"Gap: {gap}" for gap in dict.fromkeys(found)]


def _warnings(debate: Debate) -> Iterator[str]:
    yield from debate.open.warnings
    traces = (turn.move for turn in debate.turns.values() if isinstance(turn.move, Trace))
    yield from dict.fromkeys(warning for trace in traces for warning in trace.warnings)
    yield from gaps(debate)
    yield from filtered.warnings(debate)
    yield from spending.warnings(debate)
    for triage in debate.moves(Triage):
        if triage.chances.get(WEAK, 0) >= FLAGGED:
            quote = debate.claims[triage.claim].quote
            yield f"Claim {triage.claim} ({quote.document}) is like those that reviews found weak."
    for (role, cause), times in Counter(debate.failures).items():
        who = role.replace(":", " ")
        yield (
            f"The {who} failed to answer {counted(times, 'time')} ({cause}). "
            "Nothing counts as having passed what it missed."
        )
    halt = debate.last.move
    if isinstance(halt, Halt) and halt.status == "suspended":
        yield halt.cause
    elif isinstance(halt, Halt):
        who = f"The {debate.last.role} could not answer. " if halt.status == "incomplete" else ""
        yield f"{who}{halt.cause} Go on with `moot resume {debate.id}`."
