"""The audit at the thorough depth: a few red lines in a call, over whole passages."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Literal

from moot_graph.moves import Several, Shelf
from moot_graph.moves.deliberation import Audit
from moot_graph.moves.findings import MAX_QUOTES, Reading, Selection
from moot_graph.moves.setup import RedLine
from moot_graph.state import Debate
from moot_orchestrator.hearing import findings
from moot_orchestrator.hearing.findings import flat
from moot_orchestrator.hearing.thorough import room, selection, views
from moot_orchestrator.hearing.thorough.views import Pages, Reply, Slots
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.protocols.council.exhibits import exhibit
from moot_orchestrator.protocols.council.tally import (
    ARBITER,
    AUDITOR,
    RED_LINES,
    audits,
    plans_of,
)
from moot_orchestrator.steps import Look, Refused, Study, View, Write

if TYPE_CHECKING:
    from moot_knowledge.library import Library

A_CALL = 3  # red lines
ANSWERS: dict[str, Literal["breach", "kept", "unclear"]] = {"no": "breach", "yes": "kept"}


class Shown(Reply):
    red_line: str
    plan: int
    sentences: list[int]
    kind: Literal["result", "provision", "forecast", "theory"]
    reason: str
    shows: Literal["breach", "kept"]


class Audited(Reply):
    evidence: list[Shown]


class Confirmed(Reply):
    case: int
    reason: str
    complies: Literal["yes", "no", "cannot tell"]


class Confirmations(Reply):
    cases: list[Confirmed]


def steps(debate: Debate) -> Agenda:
    lines = debate.open.setup.red_lines
    runs = (lines[start : start + A_CALL] for start in range(0, len(lines), A_CALL))
    yield Together(_audit(debate, f"audit/{n}", run) for n, run in enumerate(runs, 1))


def _audit(debate: Debate, key: str, lines: Sequence[RedLine]) -> Agenda:
    yield Look(f"{key}/passages", AUDITOR, partial(_passages, debate, lines))
    yield Study(f"{key}/{AUDITOR}", AUDITOR, partial(_prepare, debate, key, lines))
    cases = [
        (line, audit)
        for line in lines
        for n, _ in enumerate(plans_of(debate), 1)
        for audit in audits(debate, n, line)
        if audit.finding == "breach"
    ]
    if cases:
        yield _confirm(debate, f"{key}/{ARBITER}", cases)


async def _passages(debate: Debate, lines: Sequence[RedLine], library: "Library") -> Selection:
    """The whole folder if one call holds it, and else what is nearest to each rule and plan."""
    stock, limit = debate.move("shelf", Shelf), room.for_view(debate)
    small = stock and stock.characters <= limit
    every = await selection.of_documents(library, library.documents) if small else []
    asked = [f"{plan} {line.text}".strip() for line in lines for plan in ("", *plans_of(debate))]
    wanted = [*await selection.searched(library, asked, limit), *every]
    chosen = selection.in_reading_order(selection.within(wanted, limit))
    return Selection(batches=(tuple(passage.id for passage in chosen),))


async def _prepare(debate: Debate, key: str, lines: Sequence[RedLine], library: "Library") -> Write:
    chosen, plans = debate.move(f"{key}/passages", Selection), plans_of(debate)
    assert chosen
    passages = await selection.load(library, chosen.batches[0])
    pages, named = Pages.of(passages), {line.id: line for line in lines}

    def moves(reply: Audited) -> Iterator[Reading | Audit]:
        for k, one in enumerate(reply.evidence, 1):
            [name] = views.among([one.red_line], named, "red line")
            cited = [pages.quote(number) for number in dict.fromkeys(one.sentences)]
            if not cited or not 1 <= one.plan <= len(plans):
                raise Refused("each entry needs a sentence, and the number of a plan")
            own = [quote for quote in cited if quote.document_id == cited[0].document_id]
            place = debate.open.setup.red_lines.index(named[name]) + 1
            basis = f"FR{place}.{one.plan}.{k}"
            found = exhibit(debate, basis, RED_LINES, one.plan, own[:MAX_QUOTES], one.kind)
            reason = "" if findings.fault(debate, one.reason, [found]) else flat(one.reason)
            yield Reading(passages=(), findings=(found,))
            yield Audit(
                plan=one.plan,
                red_line=name,
                quote=own[0],
                finding=one.shows,
                reason=reason,
                basis=basis,
            )

    def read(reply: Audited) -> Several:
        seen = Reading(passages=tuple(passage.id for passage in passages))
        return Several(moves=(seen, *moves(reply)))

    slots = {"plans": plans, "lines": lines, "documents": pages.documents}
    view = View("council/red_lines", {"question": debate.open.question, **slots})
    return Write(f"{key}/{AUDITOR}", AUDITOR, view, Audited, room.for_reply(debate), read)


def _confirm(debate: Debate, key: str, cases: Sequence[tuple[RedLine, Audit]]) -> Write:
    """The Arbiter is told neither what the Auditor found nor why."""

    def quotes(audit: Audit) -> list[Slots]:
        return list(map(views.quoted, debate.findings[str(audit.basis)].evidence))

    def read(reply: Confirmations) -> Several:
        given = {one.case: one for one in reply.cases}
        moves = []
        for n, (_, audit) in enumerate(cases, 1):
            if n not in given:
                raise Refused(f"it says nothing of case {n}")
            shown, reason = ANSWERS.get(given[n].complies, "unclear"), flat(given[n].reason)
            moves.append(audit.model_copy(update={"finding": shown, "reason": reason}))
        return Several(moves=tuple(moves))

    shown = [
        {"plan": plans_of(debate)[audit.plan - 1], "rule": line.text, "quotes": quotes(audit)}
        for line, audit in cases
    ]
    view = View("council/compliance", {"question": debate.open.question, "cases": shown})
    return Write(key, ARBITER, view, Confirmations, room.for_reply(debate), read)
