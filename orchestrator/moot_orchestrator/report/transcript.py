"""Each turn as one line of plain words."""

from collections.abc import Iterator
from datetime import datetime
from typing import Self, assert_never

from pydantic import BaseModel

from moot_graph import moves as m
from moot_graph.moves import corrections
from moot_graph.moves import deliberation as d
from moot_graph.moves.findings import Amendment, Reading, Selection
from moot_graph.moves.frame import Frame
from moot_graph.moves.memo import Acceptance, Manuscript, Memo, Proofreading
from moot_graph.moves.notes import Note, Sketch
from moot_graph.state import seat
from moot_knowledge.mcp_tools.results import written
from moot_orchestrator.report.plain_text import counted, plain


class Line(BaseModel, frozen=True):
    seq: int
    time: datetime
    actor: m.Actor
    role: str
    type: str
    text: str

    @classmethod
    def of(cls, turn: m.Turn) -> Self:
        head = turn.model_dump(include={"seq", "time", "actor", "role"})
        return cls(**head, type=turn.move.type, text=describe(turn))


def describe(turn: m.Turn) -> str:
    recalled = f" (as in debate {turn.call.recalled})" if turn.call and turn.call.recalled else ""
    return plain(f"{turn.role.replace(':', ' ').capitalize()} {_did(turn.move)}{recalled}")


def _claims(claim: m.Claim) -> str:
    quote = claim.evidence[0]
    said = f"claims {claim.id}" + (f", revising {claim.revises}" if claim.revises else "")
    said += f", carried from {claim.prior.origin}" if claim.prior else ""
    if claim.draft_fault:
        return f"{said}: “{quote.text}” ({quote.cited_as}). Draft refused: {claim.draft_fault}"
    if claim.statement.split() == quote.text.split():
        return f"{said}: “{quote.text}” ({quote.cited_as})"
    return f"{said}: {claim.statement} Cites “{quote.text}” ({quote.cited_as})"


def _expects(shelf: m.Shelf) -> str:
    usage = shelf.expected
    tokens = round(usage.prompt_tokens + usage.completion_tokens, -2)
    money = f", for about {max(shelf.cost, 0.01):,.2f} {shelf.currency}" if shelf.cost else ""
    return (
        f"has {counted(len(shelf.documents), 'document')} in reach, and expects about "
        f"{usage.calls} calls and {tokens:,} tokens{money}"
    )


def _several(several: m.Several) -> Iterator[str]:
    """What one reply says of a claim's checks and aspects is told together."""
    judged: dict[str, list[str]] = {}
    cleared: dict[str, list[str]] = {}
    for move in several.moves:
        if isinstance(move, m.Judgment):
            judged.setdefault(move.claim, []).append(f"{move.aspect}: {move.answer}")
        elif isinstance(move, m.Cleared):
            cleared.setdefault(move.claim, []).append(move.check)
        elif not isinstance(move, m.Detail) or move.preconditions:
            yield _did(move).removesuffix(".")
    yield from (f"judges {claim} ({', '.join(own)})" for claim, own in judged.items())
    yield from (f"has no objection to {key} ({', '.join(own)})" for key, own in cleared.items())


def _did(move: m.Move) -> str:
    if isinstance(move, d.Move):
        reason = not isinstance(move, d.Decision) and getattr(move, "reason", None)
        return _deliberated(move) + (f" ({reason})" if reason else "")
    match move:
        case m.Open():
            return f"asks: {move.question}"
        case m.Several():
            return "; ".join(_several(move)) or "has nothing to add"
        case m.Sitting():
            return f"sits at the {move.depth} depth"
        case m.Shelf():
            return _expects(move)
        case Sketch(hypotheses=()):
            return f"sorts the question as: {move.genre}"
        case Sketch():
            return f"reads a {move.genre} on {move.subject}: " + " ".join(move.statements)
        case Note():
            return f"reads the {move.aspect} of {move.on}: {move.answer}"
        case Frame():
            return f"frames a {move.genre}: " + " ".join(f"{i.id} {i.text}" for i in move.issues)
        case Selection():
            return f"selects {counted(sum(map(len, move.batches)), 'passage')}"
        case Reading():
            found = " ".join(f"{one.id}: {one.text}" for one in move.findings) or "nothing"
            return f"reads {counted(len(move.passages), 'passage')}, and finds {found}"
        case Amendment():
            return f"amends {move.finding.id}: {move.reason}"
        case Manuscript():
            return "writes: " + " ".join(f"{one.id}: {one.text}" for one in move.sentences)
        case Proofreading():
            faults = "".join(f"; {key}: {fault}" for key, fault in move.faults.items() if fault)
            return f"checks {counted(len(move.faults), 'sentence')}{faults}"
        case Memo():
            return f"keeps {counted(len(move.sentences), 'sentence')}, and drops {move.dropped}"
        case Acceptance():
            return f"{'accepts' if move.answers else 'doubts'} the memo: {move.reason}"
        case m.Retrieval():
            return f"retrieves {len(move.hits)} sentences ({move.purpose})"
        case m.Priors():
            origins = dict.fromkeys(prior.origin for prior in move.priors)
            return f"finds earlier anchors: {', '.join(origins) or 'none'}"
        case m.Trace():
            works = "".join(f"“{work.cited}” {work.note}; " for work in move.works)
            return f"traces the source of {move.claim}: {works}{len(move.hits)} outside sentences"
        case m.Similarity():
            return f"compares claims: {len(move.same)} alike, {len(move.depends)} dependent"
        case m.Failure():
            return f"fails to answer: {move.cause}"
        case m.Halt():
            return f"halts the debate. {move.cause}"
        case m.Framing():
            return f"restates the question: {move.proposition}"
        case m.Leads():
            return "sets leads, " + ". ".join(f"{s}: {'; '.join(q)}" for s, q in move.leads.items())
        case m.Screening():
            return f"reads sentence {move.quote} as {move.bearing}"
        case m.Pass():
            return f"has nothing to claim in round {move.round}"
        case m.Claim():
            return _claims(move)
        case m.Detail():
            assumed = "; ".join(precondition.text for precondition in move.preconditions)
            return f"gives the preconditions of {move.claim}: {assumed or 'none'}"
        case m.Judgment():
            return f"judges the {move.aspect} of {move.claim}: {move.answer}"
        case m.Cleared():
            return f"checks the {move.check} of {move.claim}: no objection"
        case m.Challenge():
            cites = f" “{move.quote.text}” ({move.quote.cited_as})" if move.quote else ""
            stop = "." * move.text[-1:].isalnum()
            return f"challenges {move.target} ({move.check}): {move.text}{stop}{cites}"
        case m.MetaQuestion():
            return f"opens a meta-debate: does {move.challenge} touch a core premise?"
        case m.Ruling():
            verb = "upholds" if move.upheld else "makes a caveat of" if move.caveat else "dismisses"
            return f"{verb} {move.challenge}: {move.reason}"
        case m.Response():
            return f"chooses to {move.position} {move.claim}" + (move.text and f": {move.text}")
        case corrections.Objection():
            return f"{move.by or ''} objects to {move.node}: {move.text}"
        case corrections.Triage():
            expected = ", ".join(f"{name} {chance:.0%}" for name, chance in move.chances.items())
            return f"expects of {move.claim}, from earlier labels: {expected}"
        case m.Adjourn():
            return "asks for the brief now"
        case m.Conclusion():
            return "recommends: " + " ".join(f"{action.text}." for action in move.actions)
        case m.Close():
            return f"closes the debate: {move.brief.get('outcome') or move.brief['verdict']}"
        case _:
            assert_never(move)


def _deliberated(move: d.Move) -> str:
    match move:
        case d.Plans():
            return "names the plans: " + " ".join(f"({n}) {p}" for n, p in enumerate(move.plans, 1))
        case d.Rating():
            return f"rates plan {move.plan}: safety risk {move.safety}, financial {move.financial}"
        case d.Audit():
            read = f"reads “{move.quote.text}” ({move.quote.cited_as})"
            return f"{read} for plan {move.plan} and red line {move.red_line}: {move.finding}"
        case d.Contradiction():
            return f"finds that {move.one} and {move.other} cannot both be true"
        case d.Ballot():
            order = sorted(move.shares, key=lambda plan: -move.shares[plan])
            return "ranks the plans: " + ", ".join(str(plan or "none") for plan in order)
        case d.Notice():
            return f"calls the webhook, attempt {move.attempts}: {move.fault or 'delivered'}"
        case d.Decision():
            chosen = f"plan {move.plan}" if move.plan else "no plan"
            return f"{move.by} rules for {chosen}: {move.reason}"
        case d.Seating():
            return "seats " + ", ".join(persona.name for persona in move.personas)
        case d.Advice():
            return f"points {seat(move.to)[1]} to sentence {move.quote}: {move.note or 'no note'}"
        case d.Rebuttal():
            doubt = f", but {move.doubt}" if move.doubt else ""
            return f"answers {move.claim}: grants that {move.concession}{doubt}"
        case d.Appraisal():
            return f"gives {move.claim} a weight of {move.weight:.2f}"
        case d.Reflection():
            change = f"; would be moved by {move.would_change}" if move.would_change else ""
            return f"is {move.confidence:.0%} confident of {move.option or 'the motion'}{change}"
        case d.Toolkit():
            names = ", ".join(tool.name for tool in move.tools) or "none"
            return " ".join([f"has the tools: {names}.", *move.gaps])
        case d.ToolCall():
            return f"calls {written(move)}"
        case d.ToolResult():
            kept = f"keeps the result of {written(move.call)}, SHA-256 {move.sha256}"
            return f"meets a gap: {move.gap}" if move.gap else kept
        case d.FollowUp():
            about = f" ({move.kind}, {move.tool})" if move.tool else ""
            asks = f"asks {move.to}{about}: {move.question}"
            return asks if move.to else "has no further question"
        case d.Draft():
            return f"drafts from {move.claim}: {move.cause} {move.action}"
        case d.Explanation():
            return f"judges the part of {move.finding} in the event: {move.part}"
        case d.Signoff():
            point = "draft represents its data" if move.aspect == "represents" else "action follows"
            return f"{'agrees' if move.agrees else 'denies'} that the {point}"
        case _:
            assert_never(move)
