"""Writes the brief from a debate's state. Models wrote its findings, claims and memo."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from moot_graph import fragility
from moot_graph.analysts.projection import node_id
from moot_graph.moves import FORMAT, Halt, Trace
from moot_graph.moves.corrections import Triage
from moot_graph.moves.deliberation import Toolkit, ToolResult
from moot_graph.standing import standings
from moot_graph.state import Debate
from moot_graph.storage.feedback import WEAK
from moot_graph.verdict import outcome, ranked
from moot_graph.weighing import weigh
from moot_orchestrator.hearing import filtered
from moot_orchestrator.report import answers, coverage, finding_entries, memo, spending, summary
from moot_orchestrator.report.brief import Action, Brief, Entry, Linchpin, Section
from moot_orchestrator.report.claim_entries import entry
from moot_orchestrator.report.plain_text import counted
from moot_orchestrator.report.translations import Wording

FLAGGED = 0.5
Sections = Mapping[str, Iterable[Entry]]


def write(debate: Debate, ended_by: str, of_statement: bool = False) -> Brief:
    """`of_statement` says that one statement was checked, so that the lead is its verdict."""
    result, weighing, say = outcome(debate), weigh(debate), Wording.in_debate(debate)
    verdict, claims = result.verdict if debate.finished else None, standings(debate).values()
    fallen = [s for s in claims if s.status not in ("anchor", "proposed")]
    watched = ranked(debate, [s for s in fallen if s.status == "watch"])
    unproven = watched[0] if watched and verdict == "undecided" else None
    actions = [
        Action(verb=a.verb, text=a.text, anchors=[node_id(debate, key) for key in a.anchors])
        for a in (debate.conclusion.actions if debate.conclusion else ())
    ]
    anchors = [entry(debate, anchor) for anchor in result.top]
    others = [entry(debate, anchor) for anchor in result.anchors if anchor not in result.top]
    issues = list(answers.issues(debate, weighing, say))
    findings = finding_entries.entries(debate, weighing, say)
    notices = list(coverage.notices(debate, weighing, say))
    contested = verdict == "contested"
    brief = Brief(
        id=debate.id,
        format=FORMAT,
        protocol=debate.open.protocol,
        checks=debate.open.checks,
        question=debate.open.question,
        language=say.language,
        proposition=debate.frame.motion if debate.frame else debate.proposition,
        stance=debate.open.stance,
        as_of=debate.open.as_of,
        status=debate.status,
        verdict=verdict,
        genre=debate.frame and debate.frame.genre,
        depth=debate.sitting and debate.sitting.depth,
        lean=weighing.lean if verdict else None,
        certainty=weighing.certainty if verdict else None,
        notices=notices,
        options=list(answers.options(debate, weighing)),
        choice=weighing.choice.text if verdict and weighing.choice else None,
        issues=issues,
        memo=list(memo.paragraphs(debate, say)),
        findings=findings,
        coverage=coverage.measured(debate, weighing),
        conditions=summary.conditions(weighing, anchors + others, say) if contested else None,
        evidence_base=summary.evidence_base(debate, result, weighing, say),
        recommendation=say.prose(action.text for action in actions) or None,
        actions=actions,
        anchors=anchors,
        other_anchors=others,
        unproven=unproven and entry(debate, unproven),
        open=[entry(debate, claim) for claim in claims if claim.status == "proposed"],
        rejected=[entry(debate, claim) for claim in fallen if claim is not unproven],
        unknown=[*summary.unknown(debate, issues, findings, say)] if verdict else [],
        rounds=debate.rounds,
        ended_by=ended_by,
        warnings=[*notices, *_warnings(debate)],
        usage=debate.usage.model_copy(update={"seconds": round(debate.usage.seconds, 1)}),
        models=debate.sitting.models if debate.sitting else {},
        cost=spending.stated(debate),
        linchpins=[_linchpin(debate, found) for found in fragility.linchpins(debate)]
        if verdict
        else [],
        parent=debate.open.parent,
    )
    return _led(brief, answers.lead(brief, of_statement))


def with_sections(
    brief: Brief, sections: Sections, annexes: Sections | None = None, **changes: Any
) -> Brief:
    """With those of a protocol's own sections that are not empty, and any field changed.

    The lead follows a changed verdict or outcome, unless the protocol gives its own `lead`.
    """
    parts = [
        Section(heading=heading, entries=list(each), annex=annex)
        for annex, own in ((False, sections), (True, annexes or {}))
        for heading, each in own.items()
    ]
    brief = brief.model_copy(update={"sections": [p for p in parts if p.entries], **changes})
    return _led(brief, changes.get("lead") or answers.lead(brief))


def _led(brief: Brief, lead: str) -> Brief:
    said = (sentence.text for sentence in brief.sentences("answer"))
    answer = Wording(brief.language).prose([lead, *said])
    return brief.model_copy(update={"lead": lead, "answer": answer})


def warned(brief: Brief, warnings: Iterable[str]) -> Brief:
    """A protocol's own go first, since callers take the last one as the cause of a halt."""
    return brief.model_copy(update={"warnings": [*warnings, *brief.warnings]})


def _linchpin(debate: Debate, found: fragility.Linchpin) -> Linchpin:
    kind, key = found.part
    name = node_id(debate, key) if kind == "precondition" else found.name
    return Linchpin(kind=kind, id=name, text=found.name, verdict=found.verdict, choice=found.choice)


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
