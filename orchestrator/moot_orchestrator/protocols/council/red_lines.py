"""The Auditor holds each plan against each red line. A breach that the Arbiter shares is a veto."""

from moot_graph.moves import Cleared, Judgment, Several
from moot_graph.moves.deliberation import Audit
from moot_graph.moves.findings import Amendment
from moot_graph.moves.frame import MAX_ISSUES, Issue
from moot_graph.moves.setup import RedLine
from moot_graph.state import Debate
from moot_graph.weighing import frame_of
from moot_orchestrator import verifying
from moot_orchestrator.hearing import depth, findings
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.protocols.council import audit_by_passage, audit_by_sentence
from moot_orchestrator.protocols.council.tally import ARBITER, AUDITOR, RED_LINES, audits, plans_of
from moot_orchestrator.referee import REFEREE
from moot_orchestrator.steps import Decide

OPENED = "frame/red-lines"


def issue(debate: Debate) -> Decide:
    """It joins the frame after the reading, since only the Auditor is shown the red lines."""
    frame, own = frame_of(debate), Issue(id=RED_LINES, text="Are the red lines kept?", causal=False)
    issues = (*frame.issues[: MAX_ISSUES - 1], own) if debate.open.setup.red_lines else frame.issues
    return Decide(OPENED, ARBITER, frame.model_copy(update={"issues": issues}))


def steps(debate: Debate) -> Agenda:
    reader = audit_by_sentence if depth.name(debate) == "quick" else audit_by_passage
    yield from reader.steps(debate)
    shared = {audit.basis for audit in debate.moves(Audit, ARBITER) if audit.finding == "breach"}
    yield Together(
        _veto(debate, n, line, breach)
        for n, _ in enumerate(plans_of(debate) if shared else (), 1)
        for line in debate.open.setup.red_lines
        for breach in [audit for audit in audits(debate, n, line) if audit.basis in shared][:1]
    )


def _veto(debate: Debate, plan: int, line: RedLine, breach: Audit) -> Agenda:
    key = f"V{plan}.{debate.open.setup.red_lines.index(line) + 1}"
    changes = {"side": "against", "bearing": "direct"}
    found = debate.findings[str(breach.basis)].model_copy(update=changes)
    amended = Amendment(finding=found, reason=f"it shows red line {line.id} crossed")
    claim = findings.claim_on(debate, key, [found]).model_copy(update={"examiner": ARBITER})
    yield Decide(f"assert/{key}", AUDITOR, Several(moves=(amended, claim)))
    side = Judgment(claim=key, aspect="bearing", answer="against")
    yield Decide(f"{key}/bearing", REFEREE, side)
    yield from verifying.steps(debate, debate.claims[key], found.kind)
    yield Decide(f"{key}/case", ARBITER, Cleared(claim=key, check="case"))  # a veto is final
