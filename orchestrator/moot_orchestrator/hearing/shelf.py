"""Before any model is asked: the depth, what there is to read, and what that should take."""

from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from moot_graph import cost
from moot_graph.moves import Retrieval, Shelf, Usage
from moot_graph.moves.deliberation import ToolResult
from moot_graph.moves.payload import Hit
from moot_graph.state import Debate
from moot_graph.storage.store import Row
from moot_knowledge import passages
from moot_orchestrator.hearing import depth
from moot_orchestrator.hearing.thorough import room
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.steps import Beyond, Consult, Convene, Look

if TYPE_CHECKING:
    from moot_knowledge.library import Library

CLERK = "referee"
COUNTED = 40  # documents whose passages are counted. Those of further ones are estimated
WRITTEN_A_READING = 1500  # tokens
SMALL_FOLDER = 40_000  # bytes, below which the record shrinks with the folder


def steps(debate: Debate, further_roles: tuple[str, ...] = ()) -> Agenda:
    """What the user's MCP servers find joins the documents first."""
    question = debate.open.question

    async def fetch(server: str, beyond: Beyond) -> ToolResult:
        found = await beyond.tools.search(server, question, debate.id)
        return found.model_copy(update={"shared": True})

    async def nearest(library: "Library") -> Retrieval:
        found = await library.nearest(question, depth.of(debate).nearest)
        return Retrieval(purpose="coverage", query=question, hits=found)

    yield Convene("sitting", CLERK, debate.open.rules.depth, further_roles)
    servers = debate.open.setup.searches
    yield Together([Consult(f"fetch/{name}", CLERK, partial(fetch, name))] for name in servers)
    yield Together(
        [[Look("coverage", CLERK, nearest)], [Look("shelf", CLERK, partial(_shelf, debate))]]
    )


def hits(debate: Debate, key: str) -> tuple[Hit, ...]:
    found = debate.move(key, Retrieval) or debate.move(key, ToolResult)
    return found.hits if found else ()


async def listed(library: "Library", documents: list[str]) -> list[Row]:
    """In the order of their paths."""
    [row] = await library.store.read("documents/sizes", documents=documents)
    return list(row["documents"])


async def _shelf(debate: Debate, library: "Library") -> Shelf:
    rows = await listed(library, library.documents)
    sample = rows[:: ceil(len(rows) / COUNTED) or 1]
    read = (await passages.of_documents(library.store, (row["id"] for row in sample))).values()
    scale = sum(r["characters"] for r in rows) / (sum(r["characters"] for r in sample) or 1)
    characters = round(scale * sum(len(one.text.encode()) for own in read for one in own))
    expected, prices = _expected(debate, characters), debate.sitting and debate.sitting.prices
    return Shelf(
        documents={row["id"]: row["path"] for row in rows},
        characters=characters,
        passages=round(scale * sum(map(len, read))),
        estimated=len(sample) < len(rows),
        expected=expected,
        cost=prices.of(expected) if prices else None,
        currency=cost.currency(debate),
    )


def _expected(debate: Debate, size: int) -> Usage:
    profile = depth.of(debate)
    if not profile.whole_folder:
        return Usage(
            calls=profile.calls,
            prompt_tokens=profile.prompt_tokens,
            completion_tokens=profile.completion_tokens,
        )
    read = size if room.holds_whole(debate, size) else min(size, sum(room.for_searches(debate)))
    readings = ceil(read * room.MARKED_UP / room.for_view(debate))
    share = min(1, (1 + size / SMALL_FOLDER) / 3)
    return Usage(
        calls=readings + round(profile.calls * max(share, 0.7)),
        prompt_tokens=round(read * room.TOKENS_A_BYTE + profile.prompt_tokens * share),
        completion_tokens=round(readings * WRITTEN_A_READING + profile.completion_tokens * share),
    )
