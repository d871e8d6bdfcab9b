"""The usual way to build a debate: a LangGraph loop whose roles share one chat."""

import operator
from collections.abc import Awaitable, Callable
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph
from replies import Stored

from moot_graph.moves import Usage

WORDS = 50
MAX_TOKENS = 120
SIDES = ("Proponent", "Skeptic")
DUTIES = {
    "Proponent": "You argue for the motion, and attack the Skeptic's claims.",
    "Skeptic": "You argue against the motion, and attack the Proponent's claims.",
    "Referee": "You rule on whether each claim survives its challenge.",
    "Synthesizer": "You recommend an action from the three strongest claims that survived.",
}
Sources = Callable[[str, int], Awaitable[list[str]]]  # for a side, in its nth round


class Chat(TypedDict):
    said: Annotated[list[str], operator.add]
    usage: Annotated[Usage, operator.add]
    round: int


async def debate(client: Stored, motion: str, rounds: int, sources: Sources) -> Chat:
    """A round is a claim, a challenge and a ruling. Each role's prompt only grows, so it caches."""

    async def speak(chat: Chat, role: str, task: str, shown: list[str]) -> Chat:
        system = f"You are the {role} in a debate on: {motion}\n{DUTIES[role]}"
        user = "\n".join([*chat["said"], *shown, f"{role}, {task} Use at most {WORDS} words."])
        reply = await client.complete(system, user, MAX_TOKENS)
        return Chat(said=[f"{role}: {reply.text}"], usage=reply.usage, round=chat["round"])

    async def claim(chat: Chat) -> Chat:
        side = SIDES[chat["round"] % 2]
        shown = await sources(side, chat["round"] // 2)
        task = "make one new claim. Quote its source, and name two preconditions."
        return await speak(chat, side, task, shown)

    async def challenge(chat: Chat) -> Chat:
        task = "check that claim's source, case, preconditions and logic."
        return await speak(chat, SIDES[(chat["round"] + 1) % 2], task, [])

    async def rule(chat: Chat) -> Chat:
        ruled = await speak(chat, "Referee", "rule on that challenge.", [])
        return ruled | {"round": chat["round"] + 1}

    async def synthesize(chat: Chat) -> Chat:
        return await speak(chat, "Synthesizer", "give the verdict and a recommendation.", [])

    graph = StateGraph(Chat).add_sequence([claim, challenge, rule]).add_node(synthesize)
    graph.add_edge(START, "claim").add_edge("synthesize", END)
    graph.add_conditional_edges("rule", lambda c: "claim" if c["round"] < rounds else "synthesize")
    start = Chat(said=[], usage=Usage(), round=0)
    return await graph.compile().ainvoke(start, {"recursion_limit": 3 * rounds + 2})
