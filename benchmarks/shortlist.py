"""How many of the answer keys' quotes are in the few sentences that a quick debate reads.

python benchmarks/shortlist.py DOSSIERS [--top 10]
"""

import argparse
import asyncio
from datetime import date
from pathlib import Path

from dossiers import Question, questions, words

import moot
from moot.session.reach import open_library
from moot_graph.moves.rules import Rules


def held(key: Question, sentences: list[str]) -> int:
    said = [" ".join(words(sentence)) for sentence in sentences]
    wanted = (" ".join(words(point.quote)) for point in key.key_points)
    return sum(any(quote in one or one in quote for one in said) for quote in wanted)


async def main(dossiers: Path, top: int) -> None:
    keys = [key for key in questions(dossiers) if key.key_points]
    found = {"moot search": 0, "A shortlist without cues": 0, "A shortlist": 0}
    async with moot.connect() as session:
        for key in keys:
            name = (await session.ingest(key.docs, str(key.docs.parent.name))).collection
            store, embedder = session.engine.store, session.embedder
            search = (await open_library(store, embedder, name, Rules(), date.today())).search()
            lists = (
                await search.find(key.question, "support", top),
                await search.telling(key.question, top, cued=False),
                await search.telling(key.question, top),
            )
            for system, nodes in zip(found, lists, strict=True):
                found[system] += held(key, [node.text for node in nodes])
    for system, count in found.items():
        print(f"{system}: {count} of {sum(len(key.key_points) for key in keys)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dossiers", type=Path)
    parser.add_argument("--top", type=int, default=10)
    asyncio.run(main(**vars(parser.parse_args())))
