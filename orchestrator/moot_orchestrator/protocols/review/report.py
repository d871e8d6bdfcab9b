"""A review's report. Each finding is credited to its specialist and its tool's result."""

from collections.abc import Iterator
from typing import Any

from moot_graph.analysts.projection import node_id
from moot_graph.moves.deliberation import FollowUp, ToolCall
from moot_graph.moves.findings import Finding, Selection
from moot_graph.state import Debate
from moot_knowledge.mcp_tools.results import written
from moot_orchestrator.hearing import findings
from moot_orchestrator.protocols.review import case, charge, drafts, moderator
from moot_orchestrator.report import answers, builder
from moot_orchestrator.report.brief import Brief, Entry, Issue
from moot_orchestrator.report.translations import Wording

OBJECTS = {"represents": "the cause does not fit its data", "follows": "the action does not follow"}


def report(debate: Debate, ended_by: str) -> Brief:
    brief, draft = builder.write(debate, ended_by), drafts.last(debate)
    annexes = {
        "What each call showed": _findings(debate),
        "Follow-ups": _follow_ups(debate),
        "The specialists' word on the draft": _signoffs(debate),
    }
    results = [result for _, result in case.calls(debate).values()]
    kept = [result for result in results if result.document]
    servers = sorted({result.call.tool.partition(".")[0] for result in kept})
    base = f"{len(kept)} tool results, of {len(results)} calls"
    found = brief.verdict in charge.SHOWN
    state = "Root cause" if found else "Suspected, but not shown" + " yet" * (not brief.verdict)
    return builder.with_sections(
        builder.warned(brief, _read_in_part(debate)),
        {},
        annexes,
        lead=_lead(brief),
        proposition=None,
        conditions=draft and f"{state}: {draft.cause}",
        evidence_base=f"{base}, from {Wording().listed(servers)}." if servers else f"{base}.",
        # A finding that has no bearing on the cause is still a finding.
        rejected=[claim for claim in brief.rejected if any(o.upheld for o in claim.objections)],
        issues=list(_issues(debate, brief)),
        unknown=[s.text for s in debate.memo.sentences if s.section == "gap"]
        if debate.memo and brief.verdict
        else [],
        details={
            "cause": draft.cause if draft and found else None,
            "gaps": builder.gaps(debate),
            **_trail(debate),
        },
    )


def _lead(brief: Brief) -> str:
    say = Wording(brief.language)
    if brief.verdict not in charge.SHOWN:
        return say("No root cause was shown.") if brief.verdict else brief.lead
    disputed = brief.verdict == "contested"
    words = say("The root cause is disputed") if disputed else say("Root cause found")
    return answers.hedged(words, brief.certainty, say)


def _issues(debate: Debate, brief: Brief) -> Iterator[Issue]:
    """Only the cause has a certainty. The rest tell the story."""
    for issue in brief.issues:
        written = brief.sentences("issue", issue.id)
        if issue.id == node_id(debate, case.CAUSE):
            yield from [issue] * bool(issue.findings or written)
        elif written:
            answer = Wording(brief.language).prose(sentence.text for sentence in written)
            blank: dict[str, Any] = {"lead": "", "direction": None, "certainty": None}
            yield issue.model_copy(update=blank | {"answer": answer, "reasons": []})


def _read_in_part(debate: Debate) -> Iterator[str]:
    for call, (_, result) in case.calls(debate).items():
        if (chosen := debate.move(f"query/{call}/select", Selection)) and not chosen.whole:
            yield f"{written(result.call)} gave too much to read. Only its nearest passages were."


def _best(debate: Debate, call: str) -> Finding | None:
    """What a call shows of the cause itself, or else of the chain, or else anything."""
    own = (one for one in case.found(debate) if case.call_of(one) == call)
    return min(own, key=lambda one: (one.issue, not one.side), default=None)


def _claim(debate: Debate, call: str) -> str | None:
    best = _best(debate, call)
    own = (d.id for d in debate.dockets if best and best.id in d.claim.findings)
    return next((node_id(debate, key) for key in own), None)


def _findings(debate: Debate) -> Iterator[Entry]:
    for call, (name, result) in case.calls(debate).items():
        if best := _best(debate, call):
            lead = f"{name.capitalize()}{' (follow-up)' * (case.round_of(call) > 1)}:"
            said = f"“{best.text}”" if best.text == best.evidence[0].text else best.text.rstrip(".")
            text = f"{said} ({written(result.call)}, SHA-256 {str(result.sha256)[:12]})."
            node = node_id(debate, best.id)
            yield Entry(lead=lead, text=text, node=_claim(debate, call) or node, cites=[node])


def _follow_ups(debate: Debate) -> Iterator[Entry]:
    """A question that adds a figure or a name is only a query, and is not printed."""
    for n in range(1, debate.open.rules.rounds + 1):
        for call, asked in moderator.asked(debate, n).items():
            wanted, made = debate.move(f"query/{call}/call", ToolCall), call in case.calls(debate)
            question = findings.usable(debate, asked.question, debate.found)
            parts = [f"“{question}”"] * bool(question)
            if wanted:
                known = "Not called again, as its result was known."
                parts.append(f"Called {written(wanted)}." if made else known)
            over = ", over a contradiction" * (asked.kind == "contradiction")
            lead = f"Asked of the {asked.to} specialist{over}:"
            yield Entry(lead=lead, text=" ".join(parts), node=_claim(debate, call))


def _signoffs(debate: Debate) -> Iterator[Entry]:
    n, names = drafts.number(debate), debate.open.setup.specialists
    agreeing = {name: sum(word.agrees for word in drafts.words(debate, n, name)) for name in names}
    if agreed := [name for name in names if agreeing[name] == len(drafts.ASPECTS)]:
        text = f"The cause and the action fit the data of {Wording().listed(agreed)}."
        yield Entry(lead="Agreed.", text=text)
    for name, word in drafts.objections(debate, n):
        why = findings.usable(debate, word.reason, debate.found)
        text = f"{OBJECTS[word.aspect]}." + f" “{why}”" * bool(why)
        yield Entry(lead=f"{name.capitalize()} objects:", text=text)


def _trail(debate: Debate) -> dict[str, Any]:
    trail = [
        {
            "specialist": name,
            "tool": result.call.tool,
            "arguments": result.call.arguments,
            "sha256": result.sha256,
            "gap": result.gap,
            "claim": _claim(debate, call),
        }
        for call, (name, result) in case.calls(debate).items()
    ]
    asked = [move.model_dump(exclude={"type"}) for move in debate.moves(FollowUp) if move.to]
    return {"trail": trail, "follow_ups": asked}
