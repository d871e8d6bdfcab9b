"""A specialist calls one of its tools, and reports one finding from the result."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field

from moot_graph.moves import Claim
from moot_graph.moves.deliberation import Tool, ToolCall, Toolkit, ToolResult
from moot_graph.quote import Quote
from moot_graph.state import Debate
from moot_knowledge.proof import wording
from moot_orchestrator import verifying
from moot_orchestrator.hearing import phrases
from moot_orchestrator.llm.replies import schema
from moot_orchestrator.steps import Beyond, Consult, Decide, Step, View, Write

MODERATOR = "moderator"
TYPES: dict[str, Any] = {"integer": int, "number": float, "boolean": bool}


def view(debate: Debate, prompt: str, /, **slots: object) -> View:
    return View(prompt, {"question": debate.open.question, **slots})


def role(name: str) -> str:
    return f"specialist:{name}"


def seat(debate: Debate, name: str, asked: str = "") -> dict[str, str]:
    focus = debate.open.setup.specialists[name].focus
    return {"name": name, "focus": focus, "asked": asked}


def tools(debate: Debate, name: str) -> tuple[Tool, ...]:
    kit = debate.move(f"tools/{name}", Toolkit)
    return kit.tools if kit else ()


def first(debate: Debate, name: str, claim: str) -> Iterator[Step]:
    """No view here holds another specialist's data."""
    listed = debate.open.setup.specialists[name].tools

    async def describe(beyond: Beyond) -> Toolkit:
        return await beyond.tools.describe(listed)

    yield Consult(f"tools/{name}", role(name), describe)
    for tool in tools(debate, name)[:1]:
        yield from query(debate, name, tool, claim, 1)


def query(
    debate: Debate, name: str, tool: Tool, claim: str, round_: int, asked: str = ""
) -> Iterator[Step]:
    """A follow-up that repeats a call is not made."""
    who, key, about = seat(debate, name, asked), f"query/{claim}", f"{debate.open.question} {asked}"
    yield _arguments(debate, f"{key}/call", name, who, tool)
    call = debate.move(f"{key}/call", ToolCall)
    turns = (turn.move for other, turn in debate.turns.items() if other != f"{key}/result")
    made = [move.call for move in turns if isinstance(move, ToolResult)]
    if call is None or (asked and call in made):
        return

    async def run(beyond: Beyond) -> ToolResult:
        return await beyond.tools.call(call, about, debate.id)

    yield Consult(f"{key}/result", role(name), run)
    result = debate.move(f"{key}/result", ToolResult)
    if quotes := sorted((h.quote for h in result.hits) if result else (), key=lambda q: q.start):
        shown = view(debate, "review/find", records=[quote.text for quote in quotes], **who)
        shape = schema(id=list(range(1, len(quotes) + 1)), finding=str)
        read = partial(_finding, debate, claim, round_, quotes)
        yield Write(f"assert/{claim}", role(name), shown, shape, 140, read)
    if docket := debate.claims.get(claim):
        yield from verifying.steps(debate, docket, "result")


def _arguments(debate: Debate, key: str, name: str, who: dict[str, str], tool: Tool) -> Step:
    known = tool.parameters.get("properties") or {}
    needed = {field: known.get(field) or {} for field in tool.parameters.get("required") or ()}
    if not needed:
        return Decide(key, role(name), ToolCall(tool=tool.name, arguments={}))
    # Under aliases, since a server's names need not be fit for a model's fields.
    fields = {
        f"a{n}": Annotated[_type(p), Field(alias=f)] for n, (f, p) in enumerate(needed.items())
    }
    told = {f: p.get("description") or p.get("enum") or p.get("type") for f, p in needed.items()}
    slots = {"tool": tool.name, "description": tool.description, "parameters": json.dumps(told)}

    def read(reply: Any) -> ToolCall:
        return ToolCall(tool=tool.name, arguments=reply.model_dump(by_alias=True))

    shown = view(debate, "review/call", **who, **slots)
    return Write(key, role(name), shown, schema(**fields), 40 + 60 * len(needed), read)


def _type(parameter: dict[str, Any]) -> Any:
    """What is more than a list of plain values is asked for as text, for the server to judge."""
    literal: Any = Literal
    listing: Any = list
    if choices := [c for c in parameter.get("enum") or () if isinstance(c, str | int)]:
        return literal[tuple(choices)]
    if parameter.get("type") == "array":
        return listing[_type(parameter.get("items") or {})]
    return TYPES.get(str(parameter.get("type")), str)


def _finding(debate: Debate, claim: str, round_: int, quotes: list[Quote], reply: Any) -> Claim:
    quote, question = quotes[reply.id - 1], debate.open.question
    said = phrases.usable(reply.finding, f"{quote.text} {question}")
    causes = said and wording.CAUSAL.search(said) and not wording.CAUSAL.search(quote.text)
    fault = "it states a cause that its record does not" if causes else None
    fault = fault if said else "it is empty, or adds a figure or a name"
    return Claim(
        id=claim,
        round=round_,
        statement=phrases.sentence(said) if said and not fault else quote.text,
        evidence=(quote,),
        draft_fault=fault,
        examiner=MODERATOR,
    )
