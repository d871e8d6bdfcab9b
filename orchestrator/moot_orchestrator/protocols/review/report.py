"""A review's report. Each finding is credited to its specialist and its tool's result."""

from collections.abc import Iterator
from typing import Any

from moot_graph.analysts.projection import node_id
from moot_graph.moves.deliberation import FollowUp, Signoff, ToolCall, ToolResult
from moot_graph.state import Debate, Docket, seat
from moot_knowledge.mcp_tools.results import written
from moot_orchestrator.protocols.review import moderator
from moot_orchestrator.report import builder
from moot_orchestrator.report.brief import Brief, Entry

OBJECTS = {"represents": "the cause does not fit its data", "follows": "the action does not follow"}


def report(debate: Debate, ended_by: str) -> Brief:
    brief, results = builder.write(debate, ended_by), debate.moves(ToolResult)
    sections = {
        "Findings": (_finding(debate, docket) for docket in moderator.findings(debate)),
        "Follow-ups": _follow_ups(debate),
        "The specialists' word on the draft": _signoffs(debate),
    }
    kept = [result for result in results if result.document]
    servers = sorted({result.call.tool.partition(".")[0] for result in kept})
    base = f"{len(kept)} tool results, of {len(results)} calls"
    found = brief.verdict in ("supported", "contested")
    cause = debate.proposition
    lead = "Root cause" if found else "Suspected, but not shown" + " yet" * (not brief.verdict)
    return builder.with_sections(
        brief,
        sections,
        proposition=None,
        conditions=cause and f"{lead}: {cause}",
        evidence_base=f"{base}, from {', '.join(servers)}." if servers else f"{base}.",
        # A finding that has no bearing on the cause is still a finding.
        rejected=[claim for claim in brief.rejected if any(o.upheld for o in claim.objections)],
        unknown=[],
        details={
            "cause": cause if found else None,
            "gaps": builder.gaps(debate),
            **_trail(debate),
        },
    )


def _result(debate: Debate, claim: str) -> ToolResult | None:
    return debate.move(f"query/{claim}/result", ToolResult)


def follow_up_claim(debate: Debate, n: int) -> str:
    return f"C{len(debate.open.setup.specialists) + n}"


def _finding(debate: Debate, docket: Docket) -> Entry:
    result, quote = _result(debate, docket.id), docket.quote
    digest = f", SHA-256 {result.sha256[:12]}" if result and result.sha256 else ""
    when = " (follow-up)" * (docket.claim.round > 1)
    lead = f"{seat(docket.author)[1].capitalize()}{when}:"
    text = f"“{quote.text}” ({quote.document}{digest})."
    return Entry(lead=lead, text=text, node=node_id(debate, docket.id))


def _follow_ups(debate: Debate) -> Iterator[Entry]:
    for n in range(1, debate.open.rules.rounds + 1):
        asked, claim = debate.move(f"follow/{n}", FollowUp), follow_up_claim(debate, n)
        if asked and asked.to:
            call, result = debate.move(f"query/{claim}/call", ToolCall), _result(debate, claim)
            done = f" Called {written(call)}." if call and result else ""
            done += " Not called again, as its result was known." * bool(call and not result)
            node = node_id(debate, claim) if claim in debate.claims else None
            lead = f"To {asked.to}, on a {asked.kind}:"
            yield Entry(lead=lead, text=f"“{asked.question}”{done}", node=node)


def _signoffs(debate: Debate) -> Iterator[Entry]:
    if last := moderator.last_draft(debate):
        n, names = last[0], debate.open.setup.specialists
        words = {
            name: [debate.move(f"sign/{n}/{name}/{aspect}", Signoff) for aspect in OBJECTS]
            for name in names
        }
        if agreed := [name for name, each in words.items() if all(w and w.agrees for w in each)]:
            yield Entry(lead="Agreed:", text=f"{', '.join(agreed)}.")
        for name, aspect in moderator.objections(debate, n):
            yield Entry(lead=f"{name.capitalize()} objects:", text=f"{OBJECTS[aspect]}.")


def _trail(debate: Debate) -> dict[str, Any]:
    trail = [
        {
            "specialist": seat(turn.role)[1],
            "tool": result.call.tool,
            "arguments": result.call.arguments,
            "sha256": result.sha256,
            "gap": result.gap,
            "claim": node_id(debate, claim)
            if (claim := key.split("/")[1]) in debate.claims
            else None,
        }
        for key, turn in debate.turns.items()
        if isinstance(result := turn.move, ToolResult)
    ]
    asked = [move.model_dump(exclude={"type"}) for move in debate.moves(FollowUp) if move.to]
    return {"trail": trail, "follow_ups": asked}
