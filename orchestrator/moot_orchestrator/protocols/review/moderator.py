"""The moderator names gaps and contradictions, and specialists call further tools."""

from typing import Any

from moot_graph.moves import Several
from moot_graph.moves.deliberation import FollowUp, Tool, ToolCall
from moot_graph.state import Debate
from moot_knowledge.mcp_tools.results import written
from moot_orchestrator.hearing import depth, end_conditions
from moot_orchestrator.hearing.findings import flat
from moot_orchestrator.hearing.thorough import room
from moot_orchestrator.llm.replies import schema
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.protocols.review import case, specialists
from moot_orchestrator.protocols.review.case import MODERATOR
from moot_orchestrator.steps import Refused, Write

NONE = "none"
KINDS = ["gap", "contradiction"]
A_PASS = 6  # follow-ups at the thorough depth
Offered = dict[str, tuple[str, Tool]]


def follow_ups(debate: Debate) -> Agenda:
    ask = _ask_one if depth.name(debate) == "quick" else _ask_many
    for n in range(1, debate.open.rules.rounds + 1):
        if f"follow/{n}" not in debate.turns:
            if end_conditions.out_of_money(debate, n) or not (tools := _offered(debate)):
                return
            yield ask(debate, n, tools)
        if not (questions := asked(debate, n)):
            return
        yield Together(
            specialists.query(debate, str(one.to), tool, call, one.question)
            for call, one in questions.items()
            for tool in specialists.tools(debate, str(one.to))
            if tool.name == one.tool
        )


def asked(debate: Debate, n: int) -> dict[str, FollowUp]:
    """In its `n`th pass, by the name of the call that is to answer each."""
    turn = debate.turns.get(f"follow/{n}")
    own = (move for move in (turn.moves if turn else ()) if isinstance(move, FollowUp) and move.to)
    return {f"{n + 1}.{k}": one for k, one in enumerate(own, 1)}


def _offered(debate: Debate) -> Offered:
    """Each with its specialist. A small model may use one again only when none is untried."""
    used = [call.tool for call in debate.moves(ToolCall)]
    names = reversed(debate.open.setup.specialists)
    every = {tool.name: (name, tool) for name in names for tool in specialists.tools(debate, name)}
    untried = [name for name in sorted(every) if name not in used]
    again = [n for n in sorted(every) if n in used and every[n][1].parameters.get("required")]
    if depth.name(debate) == "quick":
        return {name: every[name] for name in untried or (n for n in again if used.count(n) == 1)}
    return {name: every[name] for name in (*untried, *again)}


def _follow_up(tools: Offered, reply: Any) -> FollowUp:
    question = flat(reply.question) or f"What does {reply.tool} show?"
    return FollowUp(kind=reply.kind, question=question, to=tools[reply.tool][0], tool=reply.tool)


def _slots(debate: Debate, n: int, tools: Offered) -> dict[str, object]:
    return {
        "findings": case.shown(debate, case.found(debate)),
        "tools": [tool for _, tool in tools.values()],
        # First data may look conclusive and be wrong, so one follow-up is always made.
        "enough": NONE if n > 1 else "",
    }


def _ask_one(debate: Debate, n: int, tools: Offered) -> Write:
    def read(reply: Any) -> FollowUp:
        return FollowUp() if reply.tool == NONE else _follow_up(tools, reply)

    view = case.view(debate, "review/moderate", **_slots(debate, n, tools))
    shape = schema(tool=[*tools, *[NONE] * (n > 1)], question=str, kind=KINDS)
    return Write(f"follow/{n}", MODERATOR, view, shape, 140, read)


def _ask_many(debate: Debate, n: int, tools: Offered) -> Write:
    def read(reply: Any) -> Several:
        if n == 1 and not reply.follow_ups:
            raise Refused("the first data need at least one follow-up")
        if len({one.tool for one in reply.follow_ups}) < len(reply.follow_ups):
            raise Refused("a tool is called only once in a pass")
        return Several(moves=tuple(_follow_up(tools, one) for one in reply.follow_ups[:A_PASS]))

    made = [result.gap or written(result.call) for _, result in case.calls(debate).values()]
    slots = _slots(debate, n, tools) | {"calls": made, "most": A_PASS}
    listing: Any = list
    shape = schema(follow_ups=listing[schema(tool=list(tools), kind=KINDS, question=str)])
    view = case.view(debate, "review/follow_up", **slots)
    return Write(f"follow/{n}", MODERATOR, view, shape, room.for_reply(debate), read)
