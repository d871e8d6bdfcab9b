"""A council's brief. When it is escalated, that is the dispute paper."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, get_args

from moot_graph.analysts.projection import node_id
from moot_graph.moves.deliberation import Ballot, Decision, Notice
from moot_graph.moves.findings import Finding
from moot_graph.quote import Quote
from moot_graph.state import Debate
from moot_graph.verdict import Verdict
from moot_orchestrator.hearing import end_conditions
from moot_orchestrator.protocol import INTERRUPTED
from moot_orchestrator.protocols.council import contradictions
from moot_orchestrator.protocols.council import tally as t
from moot_orchestrator.protocols.council.tally import Tally, plan_of
from moot_orchestrator.report import answers, builder
from moot_orchestrator.report.brief import Brief, Entry, Issue, Option
from moot_orchestrator.report.translations import Wording

ENDS = {t.CONSENSUS: "consensus", t.VETOED: "a veto", t.ESCALATED: "an escalation"}


def report(debate: Debate) -> Brief:
    tally, cut = Tally(debate), end_conditions.cut_short(debate, by_default=False)
    ended = debate.finished or (tally.outcome == t.ESCALATED and (cut or tally.voted))
    if not (tally.has_evidence and ended):
        return builder.write(debate, cut or ("a lack of evidence" if ended else INTERRUPTED))
    decision = debate.move("decision", Decision)
    brief = builder.write(debate, "a person's ruling" if decision else cut or ENDS[tally.outcome])
    sections = {
        "Ruling": _ruling(tally, decision),
        "Veto": _vetoes(tally),
        "Open disputes": _open(tally),
        "Red lines": _compliance(tally),
    }
    annexes = {
        "Plans": _plans(tally),
        "Ballots": _ballots(tally),
        "Settled points": _settled(tally),
    }
    failed = [n for n in debate.moves(Notice)[-1:] if n.fault and not decision]
    unsent = [f"The webhook was not delivered: {n.fault}. Resuming tries again." for n in failed]
    order, several = [n for n in _order(tally) if n], len(tally.plans) > 1
    chosen = decision.plan if decision else tally.winner * (tally.outcome == t.CONSENSUS)
    answered = any(docket.reply for docket in debate.dockets)
    appealed = any(key.startswith(contradictions.APPEAL) for key in debate.turns)
    return builder.with_sections(
        builder.warned(brief, unsent),
        sections,
        annexes,
        lead=_lead(tally, decision, Wording(brief.language)),
        outcome=tally.outcome,
        verdict=brief.verdict and _verdict(tally),
        lean=None,
        certainty=None,
        options=list(_options(tally, brief, order)),
        choice=tally.plans[chosen - 1] if chosen and several else None,
        issues=list(_issues(tally, order[0], Wording(brief.language))),
        conditions=_headline(tally, decision),
        linchpins=[],
        rounds=min(debate.open.rules.rounds, 1 + answered + appealed),
        details=dispute_paper(tally)
        | {"ruling": decision and decision.model_dump(exclude={"type"})},
    )


def dispute_paper(tally: Tally) -> dict[str, Any]:
    lines, debate = tally.debate.open.setup.red_lines, tally.debate

    def data(quote: Quote) -> dict[str, Any]:
        return quote.model_dump(include={"text", "document", "tier", "ocr"})

    def claim(*either: Finding) -> str | None:
        keys = (tally.weighing.findings[one.id].claim for one in either)
        return next((node_id(debate, key) for key in keys if key), None)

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
            "plan": plan_of(docket.claim),
            "text": None if docket.answer("support") == "no" else docket.claim.statement,
            "confidence": round(tally.stated(docket), 3),
            "stands": docket in tally.standing,
            "evidence": data(docket.quote),
        }
        for docket in tally.statements
    ]
    disputes = [
        {"claim": claim(one, other), "one": data(one.evidence[0]), "other": data(other.evidence[0])}
        for one, other in tally.open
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


def _order(tally: Tally) -> list[int]:
    return [*tally.borda, *(n for n in tally.numbers if n not in tally.allowed)]


def _options(tally: Tally, brief: Brief, order: list[int]) -> Iterator[Option]:
    """By the count, and with no weighing of the red lines, which are the Auditor's."""
    debate, known = tally.debate, {option.id: option for option in brief.options}
    scores = list(tally.borda.values())
    leads = tally.outcome == t.ESCALATED and tally.voted and scores.count(scores[0]) == 1
    notes = {tally.winner: "first in the vote"} if leads else {}
    notes |= {n: "vetoed" for n in tally.numbers if n not in tally.allowed}
    for rank, n in enumerate(order, 1):
        if option := known.get(node_id(debate, f"X{n}")):
            own = [one for one in option.answers if one.issue != node_id(debate, t.RED_LINES)]
            changes = {"rank": rank, "tied": False, "answers": own, "note": notes.get(n)}
            yield option.model_copy(update=changes)


def _issues(tally: Tally, plan: int, say: Wording) -> Iterator[Issue]:
    """About the plan that leads the count, which need not be the one that weighs the most."""
    debate, weighing = tally.debate, tally.weighing
    if own := [option for option in weighing.options if option.id == f"X{plan}"]:
        weighing = replace(weighing, answers=weighing.grid[own[0].id], options=tuple(own))
    for issue in answers.issues(debate, weighing, say):
        if issue.id == node_id(debate, t.RED_LINES):
            # The Auditor answers this one, and no weighing does.
            answer = issue.answer.removeprefix(issue.lead).lstrip(". ")
            blank: dict[str, Any] = {
                "lead": "",
                "direction": None,
                "certainty": None,
                "reasons": [],
            }
            yield issue.model_copy(update=blank | {"answer": answer})
        else:
            yield issue


def _lead(tally: Tally, decision: Decision | None, say: Wording) -> str:
    if tally.outcome == t.VETOED:
        return say("Vetoed.")
    if tally.outcome == t.ESCALATED and not decision:
        return say("A person must decide.")
    if plan := decision.plan if decision else tally.winner:
        return say("Approved: “{plan}”.", plan=tally.plans[plan - 1])
    return say("Do nothing for now.")


def _headline(tally: Tally, decision: Decision | None) -> str:
    if tally.outcome == t.VETOED:
        crossed = t.named(list(dict.fromkeys(map(tally.red_line, tally.vetoes))))
        which = "Between them, the plans cross" if len(tally.plans) > 1 else "The plan crosses"
        return f"{which} {crossed}. The veto is final."
    if tally.outcome == t.CONSENSUS:
        kept = tally.winner and tally.debate.open.setup.red_lines
        return "The council reached consensus" + ", and every red line is kept" * bool(kept) + "."
    ruled = f"{decision.by} ruled so, after the council could not decide. " if decision else ""
    return ruled + ". ".join(tally.obstacles) + "."


def _quoted(quote: Quote) -> str:
    return f"“{quote.text}” ({quote.cited_as}{f', tier {quote.tier}' if quote.tier else ''})"


def _entry(tally: Tally, lead: str, text: str, *keys: str) -> Entry:
    cites = [node_id(tally.debate, key) for key in keys]
    return Entry(lead=lead, text=text, node=cites[0] if cites else None, cites=cites)


def _ruling(tally: Tally, decision: Decision | None) -> Iterator[Entry]:
    if decision:
        day = tally.debate.turns["decision"].time.date()
        yield Entry(
            lead=f"{decision.by}, {day}, for {tally.name(decision.plan)}:", text=decision.reason
        )


def _vetoes(tally: Tally) -> Iterator[Entry]:
    for veto in tally.vetoes:
        line = tally.red_line(veto)
        lead = f"{tally.name(plan_of(veto.claim))} crosses red line {line.id}."
        text = f"The rule: “{line.text}” The evidence: {_quoted(veto.quote)}."
        yield _entry(tally, lead, text, veto.id)


def _open(tally: Tally) -> Iterator[Entry]:
    for one, other in tally.open:
        text = f"{_quoted(one.evidence[0])}, against {_quoted(other.evidence[0])}."
        yield _entry(tally, f"On {tally.name(plan_of(one))}:", text, one.id, other.id)


def _plans(tally: Tally) -> Iterator[Entry]:
    voted = any(tally.borda.values())
    for n in _order(tally):
        count = f"Points in the vote: {tally.borda[n]:.2f}." if n in tally.borda and voted else ""
        if n:
            risks = f"safety {tally.risk(n, 'safety')}, financial {tally.risk(n, 'financial')}"
            state = count if n in tally.allowed else "Vetoed."
            text = f"{tally.plans[n - 1]}. {state} Highest risks rated, out of 10: {risks}."
            yield Entry(lead=f"Plan {n}:", text=text, node=tally.debate.id)
        elif count:
            yield Entry(lead="Doing nothing for now.", text=count, node=tally.debate.id)


def _compliance(tally: Tally) -> Iterator[Entry]:
    """Among several plans, only a doubt or a breach needs its reason."""
    several = len(tally.plans) > 1
    for line in tally.debate.open.setup.red_lines:
        said, keys = [], list[str]()
        for state in get_args(t.Compliance):
            plans = [n for n in tally.numbers if tally.compliance(n, line) == state]
            shown = "kept" if state == "kept" else "breach"
            each = (
                [a for a in t.audits(tally.debate, n, line) if a.finding == shown] for n in plans
            )
            best = [own[0] for own in each if own]
            if plans:
                names = Wording().listed(tally.name(n) for n in plans)
                names = "every plan" if len(plans) == len(tally.plans) else names
                said.append(state.capitalize() + f" for {names}" * several + ".")
            if not (several and state == "kept"):
                said += [one.reason or f"By {_quoted(one.quote)}." for one in best]
            keys += [one.basis for one in best if one.basis]
        yield _entry(tally, f"{line.id}: {line.text}", " ".join(said), *keys)


def _ballots(tally: Tally) -> Iterator[Entry]:
    for role in t.VOTERS:
        if (ballot := tally.debate.move(f"ballot/{role}", Ballot)) and ballot.reason:
            first = max(ballot.shares, key=ballot.shares.__getitem__)
            yield Entry(
                lead=f"The {role.title()}, for {tally.name(first)}:", text=f"“{ballot.reason}”"
            )


def _settled(tally: Tally) -> Iterator[Entry]:
    for key, one in tally.outranked.items():
        beaten = tally.debate.findings[key]
        text = f"{_quoted(one.evidence[0])} outranks {_quoted(beaten.evidence[0])}."
        yield _entry(tally, f"On {tally.name(plan_of(one))}:", text, one.id)
