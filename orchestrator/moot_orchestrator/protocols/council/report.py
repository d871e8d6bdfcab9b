"""A council's brief. When it is escalated, that is the dispute paper."""

from collections.abc import Iterator
from typing import Any

from moot_graph.analysts.projection import node_id
from moot_graph.moves.deliberation import Decision, Notice
from moot_graph.quote import Quote
from moot_graph.state import Debate, Docket
from moot_graph.verdict import Verdict
from moot_orchestrator.hearing import end_conditions, opening
from moot_orchestrator.protocol import INTERRUPTED
from moot_orchestrator.protocols.council import tally as t
from moot_orchestrator.protocols.council.tally import Tally
from moot_orchestrator.report import builder
from moot_orchestrator.report.brief import Brief, Entry

ENDS = {t.CONSENSUS: "consensus", t.VETOED: "a veto", t.ESCALATED: "an escalation"}


def report(debate: Debate) -> Brief:
    tally, cut = Tally(debate), end_conditions.cut_short(debate, by_default=False)
    voted = all(f"ballot/{role}" in debate.turns for role in t.VOTERS)
    ended = debate.finished or (tally.outcome == t.ESCALATED and (cut or voted))
    if opening.uncovered(debate) or not ended:
        return builder.write(debate, cut or INTERRUPTED)
    decision = debate.move("decision", Decision)
    brief = builder.write(debate, "a person's ruling" if decision else cut or ENDS[tally.outcome])
    sections = {
        "Ruling": _ruling(tally, decision),
        "Veto": _vetoes(tally),
        "Open disputes": _open(tally),
        "Plans": _plans(tally),
        "Red lines": _compliance(tally),
        "Settled points": _settled(tally),
    }
    failed = [n for n in debate.moves(Notice)[-1:] if n.fault and not decision]
    unsent = [f"The webhook was not delivered: {n.fault}. Resuming tries again." for n in failed]
    return builder.with_sections(
        builder.warned(brief, unsent),
        sections,
        outcome=tally.outcome,
        verdict=brief.verdict and _verdict(tally),
        conditions=_headline(tally, decision),
        linchpins=[],
        unknown=[],
        details=dispute_paper(tally)
        | {"ruling": decision and decision.model_dump(exclude={"type"})},
    )


def dispute_paper(tally: Tally) -> dict[str, Any]:
    lines, debate = tally.debate.open.setup.red_lines, tally.debate

    def data(quote: Quote | None) -> dict[str, Any] | None:
        return quote.model_dump(include={"text", "document", "tier", "ocr"}) if quote else None

    plans = [
        {
            "number": n,
            "text": text,
            "vetoed": n not in tally.allowed,
            "borda": tally.borda.get(n),
            "safety_risk": tally.risk(n, "safety"),
            "financial_risk": tally.risk(n, "financial"),
            "compliance": {line.id: tally.compliance(n, line) for line in lines},
        }
        for n, text in enumerate(tally.plans, 1)
    ]
    statements = [
        {
            "claim": node_id(debate, docket.id),
            "author": docket.author,
            "plan": t.plan_of(docket),
            "text": None if t.miscited(docket) else docket.claim.statement,
            "confidence": round(t.confidence(docket), 3),
            "stands": docket in tally.standing,
            "evidence": data(docket.quote),
        }
        for docket in tally.statements
    ]
    disputes = [
        {"claim": node_id(debate, d.id), "one": data(d.quote), "other": data(tie.challenge.quote)}
        for d, tie in tally.open
    ]
    return {
        "outcome": tally.outcome,
        "at_issue": tally.obstacles if tally.outcome == t.ESCALATED else [],
        "convergence": round(tally.convergence, 3),
        "winner": tally.winner if tally.outcome == t.CONSENSUS else None,
        "plans": plans,
        "weights": {role: round(tally.weight(role), 3) for role in t.VOTERS},
        "statements": statements,
        "open_disputes": disputes,
    }


def _verdict(tally: Tally) -> Verdict:
    if tally.outcome == t.ESCALATED:
        return "contested" if tally.open else "undecided"
    return "supported" if tally.outcome == t.CONSENSUS and tally.winner else "refuted"


def _headline(tally: Tally, decision: Decision | None) -> str:
    if tally.outcome == t.VETOED:
        crossed = ", ".join(dict.fromkeys(tally.red_line(veto).id for veto in tally.vetoes))
        return f"The Auditor's veto is final. Red lines crossed: {crossed}."
    if tally.outcome == t.CONSENSUS:
        return f"For {_name(tally.winner)}, with a convergence of {tally.convergence:.2f}."
    ruled = f" {decision.by} has ruled for {_name(decision.plan)}." if decision else ""
    return ". ".join(tally.obstacles) + "." + ruled


def _name(plan: int) -> str:
    return f"plan {plan}" if plan else "doing nothing for now"


def _quoted(quote: Quote) -> str:
    return f"“{quote.text}” ({quote.cited_as}, {f'tier {quote.tier}' if quote.tier else 'no tier'})"


def _entry(tally: Tally, docket: Docket, lead: str, text: str) -> Entry:
    return Entry(lead=lead, text=text, node=node_id(tally.debate, docket.id))


def _ruling(tally: Tally, decision: Decision | None) -> Iterator[Entry]:
    if decision:
        day = tally.debate.turns["decision"].time.date()
        yield Entry(lead=f"{decision.by}, {day}, for {_name(decision.plan)}:", text=decision.reason)


def _vetoes(tally: Tally) -> Iterator[Entry]:
    for veto in tally.vetoes:
        line = tally.red_line(veto)
        lead = f"Plan {t.plan_of(veto)} crosses red line {line.id},"
        yield _entry(tally, veto, lead, f"“{line.text}”, by {_quoted(veto.quote)}.")


def _open(tally: Tally) -> Iterator[Entry]:
    for docket, tie in tally.open:
        if other := tie.challenge.quote:
            text = f"{_quoted(docket.quote)}. The {tie.role} answers: {_quoted(other)}."
            yield _entry(tally, docket, f"The {docket.author} cites:", text)


def _plans(tally: Tally) -> Iterator[Entry]:
    voted = any(tally.borda.values())
    for n in (*tally.borda, *(n for n in tally.numbers if n not in tally.allowed)):
        count = f"Borda score {tally.borda[n]:.2f}." if n in tally.borda and voted else ""
        if n:
            risks = f"safety {tally.risk(n, 'safety')}, financial {tally.risk(n, 'financial')}"
            state = count if n in tally.allowed else "Vetoed."
            text = f"{tally.plans[n - 1]}. {state} Highest risks rated, of 10: {risks}."
            yield Entry(lead=f"Plan {n}:", text=text, node=tally.debate.id)
        elif count:
            yield Entry(lead="Doing nothing for now.", text=count, node=tally.debate.id)


def _compliance(tally: Tally) -> Iterator[Entry]:
    for line in tally.debate.open.setup.red_lines:
        for n in tally.numbers:
            state = tally.compliance(n, line)
            finding = {"kept": "kept", "in doubt": "breach"}.get(state)
            own = (audit for audit in tally.audits(n, line) if audit.finding == finding)
            basis = next((f" By {_quoted(audit.quote)}." for audit in own), "")
            which = f", plan {n}" * (len(tally.plans) > 1)
            yield Entry(lead=f"{line.id}{which}: {state}.", text=f"{line.text}{basis}")


def _settled(tally: Tally) -> Iterator[Entry]:
    for docket in tally.statements:
        if docket in tally.standing and not t.open_dispute(tally.debate, docket):
            lead = f"{str(docket.side).capitalize()} plan {t.plan_of(docket)}."
            beaten = (d.challenge.quote for d in docket.disputes if d.challenge.quote)
            over = "".join(f" It outranks {_quoted(quote)}." for quote in beaten)
            text = f"{_quoted(docket.quote)}.{over} Confidence {t.confidence(docket):.1f}."
            yield _entry(tally, docket, lead, text)
