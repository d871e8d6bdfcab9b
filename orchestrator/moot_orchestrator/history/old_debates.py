"""A debate that an earlier release left unfinished. No step of it is taken again.

A person can still close it, by a ruling or by asking for its brief. Resuming argues it anew.
"""

from dataclasses import replace

from moot_graph.errors import MootError
from moot_graph.legacy import council
from moot_graph.moves import Halt
from moot_graph.moves.deliberation import Decision
from moot_graph.state import Debate
from moot_orchestrator.protocol import INTERRUPTED, Agenda, Protocol
from moot_orchestrator.report import builder
from moot_orchestrator.report.brief import Brief, Entry

ANEW = "An earlier release of moot began it, so resuming argues it anew as a new version."
CUT_SHORT = "It was closed on request as an earlier release left it, so a side may be unheard."


class BegunEarlier(MootError):
    """The debate cannot go on. A new version of it can."""


def must_be_argued_anew(debate: Debate) -> bool:
    ended = debate.close or debate.adjourned or debate.move("decision", Decision)
    return debate.is_legacy and not ended


def guarded(protocol: Protocol) -> Protocol:
    """Today's steps and reports are never applied to an old log."""

    def agenda(debate: Debate) -> Agenda:
        if must_be_argued_anew(debate):
            raise BegunEarlier(f"{ANEW} Run `moot resume {debate.id}`.")
        return () if debate.is_legacy else protocol.agenda(debate)

    def report(debate: Debate) -> Brief:
        return _brief(debate) if debate.is_legacy else protocol.brief(debate)

    return replace(protocol, agenda=agenda, report=report)


def _brief(debate: Debate) -> Brief:
    decision = debate.move("decision", Decision)
    ended_by = "a person's ruling" if decision else "a request" if debate.finished else INTERRUPTED
    brief = builder.write(debate, ended_by)
    if not decision:
        brief = builder.warned(brief, [CUT_SHORT if debate.finished else ANEW])
    escalated = any(halt.status == "suspended" for halt in debate.moves(Halt))
    return _escalated(debate, brief, decision) if escalated else brief


def _escalated(debate: Debate, brief: Brief, decision: Decision | None) -> Brief:
    allowed, ruling = council.allowed(debate), []
    plans = list(enumerate(council.plans(debate), 1))
    if decision:
        chosen = f"plan {decision.plan}" if decision.plan else "doing nothing for now"
        day = debate.turns["decision"].time.date()
        ruling = [Entry(lead=f"{decision.by}, {day}, for {chosen}:", text=decision.reason)]
    listed = [
        Entry(lead=f"Plan {n}:", text=f"{text}." + " Vetoed." * (n not in allowed))
        for n, text in plans
    ]
    details = {
        "outcome": council.ESCALATED,
        "plans": [{"number": n, "text": text, "vetoed": n not in allowed} for n, text in plans],
        "ruling": decision and decision.model_dump(exclude={"type"}),
    }
    return builder.with_sections(
        brief,
        {"Ruling": ruling, "Plans": listed},
        outcome=council.ESCALATED,
        verdict=brief.verdict and council.verdict(debate),
        conditions=None,
        linchpins=[],
        unknown=[],
        details=details,
    )
