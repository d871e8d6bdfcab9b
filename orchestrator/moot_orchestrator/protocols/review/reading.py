"""A specialist reads a tool's result: all of it, or at the quick depth the nearest records."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from moot_graph.moves.deliberation import ToolResult
from moot_graph.moves.findings import MAX_QUOTES, Finding, Reading, Selection
from moot_graph.quote import Kind
from moot_graph.state import Debate
from moot_knowledge.mcp_tools.results import written
from moot_orchestrator.hearing import depth, findings
from moot_orchestrator.hearing.findings import flat
from moot_orchestrator.hearing.thorough import room, selection
from moot_orchestrator.hearing.thorough.views import Pages, Reply
from moot_orchestrator.llm.replies import schema
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.protocols.review import case
from moot_orchestrator.steps import Look, Refused, Study, Write

if TYPE_CHECKING:
    from moot_knowledge.library import Library


class Found(Reply):
    sentences: list[int]
    shows: str
    kind: Kind
    basis: Literal["measurement", "statement"]


class Findings(Reply):
    findings: list[Found]


def steps(debate: Debate, call: str, who: dict[str, str], result: ToolResult) -> Agenda:
    """No view here holds another specialist's data."""
    if not (result.document and result.hits):
        return
    key, role = f"query/{call}", case.role(who["name"])
    if depth.name(debate) == "quick":
        yield _pick(debate, call, who, result)
        return
    yield Look(f"{key}/select", role, partial(_select, debate, who["asked"], result.document))
    chosen = debate.move(f"{key}/select", Selection)
    assert chosen
    slots = who | {"call": written(result.call)}
    yield Together(
        [Study(f"{key}/read/{n}", role, partial(_prepare, debate, call, n, slots, ids))]
        for n, ids in enumerate(chosen.batches, 1)
    )


def _pick(debate: Debate, call: str, who: dict[str, str], result: ToolResult) -> Write:
    """The finding is the record itself, which no rewording can have bent."""
    quotes = sorted((hit.quote for hit in result.hits), key=lambda quote: quote.start)

    def read(reply: Any) -> Reading:
        quote = quotes[reply.id - 1]
        one = Finding(id=f"F{call}.1", issue=case.OTHERS, text=flat(quote.text), evidence=(quote,))
        return Reading(passages=(), findings=(one,))

    view = case.view(debate, "review/find", records=[quote.text for quote in quotes], **who)
    shape = schema(id=list(range(1, len(quotes) + 1)))
    return Write(f"query/{call}/read", case.role(who["name"]), view, shape, 20, read)


async def _select(debate: Debate, asked: str, document: str, library: "Library") -> Selection:
    chosen, [budget, _] = (
        await selection.of_documents(library, [document]),
        room.for_searches(debate),
    )
    if not (whole := sum(map(selection.size, chosen)) <= budget):
        queries = list(filter(None, (debate.open.question, asked)))
        near = await selection.searched(replace(library, documents=[document]), queries, budget)
        chosen = selection.in_reading_order(selection.within(near, budget))
    runs = room.packed(chosen, selection.size, room.for_view(debate))
    return Selection(batches=tuple(tuple(one.id for one in run) for run in runs), whole=whole)


async def _prepare(
    debate: Debate, call: str, n: int, slots: dict[str, str], ids: Sequence[str], library: "Library"
) -> Write:
    passages = await selection.load(library, ids)
    pages, name = Pages.of(passages), f"F{call}" + f".{n}" * (n > 1)

    def finding(k: int, given: Found) -> Finding:
        if not (cited := [pages.quote(number) for number in dict.fromkeys(given.sentences)]):
            raise Refused("a finding cites no sentence")
        one = Finding(
            id=f"{name}.{k}",
            issue=case.OTHERS,
            text=flat(given.shows),
            evidence=tuple(cited[:MAX_QUOTES]),
            kind=given.kind,
            design=given.basis,
        )
        return findings.proved(one, findings.terms(debate))

    def read(reply: Findings) -> Reading:
        found = tuple(finding(k, one) for k, one in enumerate(reply.findings, 1))
        return Reading(passages=tuple(passage.id for passage in passages), findings=found)

    view = case.view(debate, "review/read", documents=pages.documents, **slots)
    key, role = f"query/{call}/read/{n}", case.role(slots["name"])
    return Write(key, role, view, Findings, room.for_reply(debate), read)
