"""Where a full debate's time goes, beside a LangGraph chat loop on the same server.

python benchmarks/speed.py DOCS QUESTION --work FOLDER
"""

import argparse
import asyncio
import shelve
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from time import monotonic
from typing import Any

import chat_loop
from homes import loaded
from replies import Stored

import moot
from moot import servers
from moot_graph.moves import Usage
from moot_knowledge.models.embeddings import Embedder
from moot_knowledge.models.entailment import Reader

SHOWN = 3  # sentences for each claim of the chat loop


def timed(work: Callable[..., Any], name: str, spent: Counter[str]) -> Callable[..., Any]:
    def counted(*arguments: Any) -> Any:
        start = monotonic()
        try:
            return work(*arguments)
        finally:
            spent[name] += monotonic() - start

    return counted


def row(name: str, usage: Usage, seconds: float) -> str:
    counts = (usage.calls, usage.uncached_tokens, usage.cached_tokens, usage.completion_tokens)
    return f"| {name} | {' | '.join(f'{n:,.0f}' for n in (*counts, seconds))} |"


async def own(session: moot.Session, question: str) -> tuple[moot.Brief, float]:
    spent: Counter[str] = Counter()
    Embedder.embed = timed(Embedder.embed, "embedding", spent)
    Reader.read = timed(Reader.read, "entailment model", spent)
    start = monotonic()
    brief = await session.debate(question, collection="speed", priors=False)
    seconds = monotonic() - start
    spent["chat model"] = brief.usage.seconds
    spent["everything else"] = seconds - spent.total()
    print(*(f"{name}: {part / seconds:.1%}" for name, part in spent.most_common()), sep="\n")
    calls = [turn.call for turn in await session.transcript(brief.id) if turn.call]
    print(f"{sum(not call.refused for call in calls)} of {len(calls)} valid at the first try")
    print(row("moot", brief.usage, seconds), flush=True)
    return brief, seconds


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("docs", type=Path)
    parser.add_argument("question")
    parser.add_argument("--work", type=Path, required=True, help="keeps the database and replies")
    options = parser.parse_args()
    question = options.question
    async with loaded(options.work, "speed", options.docs) as session:

        async def sources(side: str, n: int) -> list[str]:
            aim = "support" if side == "Proponent" else "refute"
            found = await session.search(question, collection="speed", aim=aim, top=SHOWN * (n + 1))
            return [f'Source, {one.document}: "{one.quote}"' for one in found[SHOWN * n :]]

        await sources("Proponent", 0)  # so that neither pays for the imports
        with shelve.open(options.work / "replies") as shelf:
            client = Stored(servers.model(session.settings, "referee"), shelf)
            brief, seconds = await own(session, question)
            chat = await chat_loop.debate(client, question, brief.rounds, sources)
            await client.close()
    # The loop is charged for its model calls alone.
    print(row("LangGraph chat loop", chat["usage"], chat["usage"].seconds))
    print(f"moot takes {1 - seconds / chat['usage'].seconds:.0%} less time.\n")
    print(*chat["said"], sep="\n")


if __name__ == "__main__":
    asyncio.run(main())
