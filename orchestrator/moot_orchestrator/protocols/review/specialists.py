"""A specialist calls one of its tools, and reads the result."""

import json
from typing import Annotated, Any, Literal

from pydantic import Field

from moot_graph.moves.deliberation import Tool, ToolCall, Toolkit, ToolResult
from moot_graph.state import Debate
from moot_orchestrator.llm.replies import schema
from moot_orchestrator.protocol import Agenda
from moot_orchestrator.protocols.review import case, reading
from moot_orchestrator.steps import Beyond, Consult, Decide, Step, Write

TYPES: dict[str, Any] = {"integer": int, "number": float, "boolean": bool}


def tools(debate: Debate, name: str) -> tuple[Tool, ...]:
    kit = debate.move(f"tools/{name}", Toolkit)
    return kit.tools if kit else ()


def first(debate: Debate, name: str, call: str) -> Agenda:
    listed = debate.open.setup.specialists[name].tools

    async def describe(beyond: Beyond) -> Toolkit:
        return await beyond.tools.describe(listed)

    yield Consult(f"tools/{name}", case.role(name), describe)
    for tool in tools(debate, name)[:1]:
        yield from query(debate, name, tool, call)


def query(debate: Debate, name: str, tool: Tool, call: str, asked: str = "") -> Agenda:
    """A follow-up that repeats a call is not made."""
    key, about = f"query/{call}", f"{debate.open.question} {asked}"
    who = {"name": name, "focus": debate.open.setup.specialists[name].focus, "asked": asked}
    yield _arguments(debate, f"{key}/call", name, who, tool)
    wanted, round_ = debate.move(f"{key}/call", ToolCall), case.round_of(call)
    made = (one.call for k, (_, one) in case.calls(debate).items() if case.round_of(k) < round_)
    if wanted is None or wanted in made:
        return

    async def run(beyond: Beyond) -> ToolResult:
        return await beyond.tools.call(wanted, about, debate.id)

    yield Consult(f"{key}/result", case.role(name), run)
    if result := debate.move(f"{key}/result", ToolResult):
        yield from reading.steps(debate, call, who, result)


def _arguments(debate: Debate, key: str, name: str, who: dict[str, str], tool: Tool) -> Step:
    known = tool.parameters.get("properties") or {}
    needed = {field: known.get(field) or {} for field in tool.parameters.get("required") or ()}
    if not needed:
        return Decide(key, case.role(name), ToolCall(tool=tool.name, arguments={}))
    # Under aliases, since a server's names need not be fit for a model's fields.
    fields = {
        f"a{n}": Annotated[_type(p), Field(alias=f)] for n, (f, p) in enumerate(needed.items())
    }
    told = {f: p.get("description") or p.get("enum") or p.get("type") for f, p in needed.items()}
    slots = {"tool": tool.name, "description": tool.description, "parameters": json.dumps(told)}

    def read(reply: Any) -> ToolCall:
        return ToolCall(tool=tool.name, arguments=reply.model_dump(by_alias=True))

    shown = case.view(debate, "review/call", **who, **slots)
    return Write(key, case.role(name), shown, schema(**fields), 40 + 60 * len(needed), read)


def _type(parameter: dict[str, Any]) -> Any:
    """What is more than a list of plain values is asked for as text, for the server to judge."""
    literal: Any = Literal
    listing: Any = list
    if choices := [c for c in parameter.get("enum") or () if isinstance(c, str | int)]:
        return literal[tuple(choices)]
    if parameter.get("type") == "array":
        return listing[_type(parameter.get("items") or {})]
    return TYPES.get(str(parameter.get("type")), str)
