"""`moot check` beside single calls and voting, on labelled claims. It can stop and go on.

python benchmarks/verdicts.py DATA --work FOLDER [--part tune] [--scifact 60] [--climate-fever 40]
"""

import argparse
import asyncio
import shelve
from collections import defaultdict
from dataclasses import replace
from itertools import chain, zip_longest
from pathlib import Path
from time import monotonic

from baselines import baselines
from claims import AIMS, Claim, balanced
from homes import loaded
from replies import Stored
from scores import Outcome, share, table
from single_call import Sentences, once, vote
from tqdm import tqdm

import moot
from moot import servers
from moot_graph.moves import Turn
from moot_graph.moves.rules import DEFAULT_ROUNDS

SIZES = {"scifact": 60, "climate-fever": 40}
SHOWN = DEFAULT_ROUNDS  # as many sentences as a check hears
TEXT = "MATCH (d:Document {collection: $name, path: $path, current: true}) RETURN d.text AS text"


async def searched(session: moot.Session, name: str, claim: Claim) -> Sentences:
    """moot's best sentences for either side."""
    sides = [await session.search(claim.text, collection=name, aim=a, top=SHOWN) for a in AIMS]
    found = filter(None, chain(*zip_longest(*sides)))
    return list(dict.fromkeys((one.document, one.quote) for one in found))[:SHOWN]


async def checked(session: moot.Session, name: str, claim: Claim) -> tuple[Outcome, list[Turn]]:
    [brief] = [brief async for brief in session.check_all([claim.text], collection=name)]
    if brief.ended_by == "an interruption":
        raise SystemExit(brief.warnings[-1])
    cited = [source for anchor in brief.anchors for source in anchor.evidence]
    for source in cited:
        [row] = await session.query(TEXT, {"name": name, "path": source.document})
        if row["text"][source.start : source.end] != source.quote:
            raise SystemExit(f"Check {brief.id} misquotes {source.document}.")
    turns = await session.transcript(brief.id)
    seconds = (turns[-1].time - turns[0].time).total_seconds()
    quotes = [(source.document, source.quote) for source in cited]
    return Outcome(claim, brief.verdict, quotes, brief.usage, seconds), turns


async def compare(
    session: moot.Session, client: Stored, name: str, asked: list[Claim], alone: bool
) -> dict[str, list[Outcome]]:
    dense = None if alone else (await baselines(session, name, SHOWN))["LlamaIndex dense"]
    results, first_try = defaultdict(list), []
    for claim in tqdm(asked, desc=name, unit="claim"):
        own, turns = await checked(session, name, claim)
        first_try += [not turn.call.refused for turn in turns if turn.call]
        if not dense:
            results["moot"].append(own)
            continue
        start = monotonic()
        near = [(node.metadata["record"], node.text) for node in dense.retrieve(claim.text)]
        middle = monotonic()
        found = await searched(session, name, claim)
        end = monotonic()
        for system, outcome, searching in (
            ("One call, dense", await once(client, claim, near), middle - start),
            ("One call, moot's search", await once(client, claim, found), end - middle),
            ("Voting", await vote(client, claim, found, own.usage), end - middle),
            ("moot", own, 0),
        ):
            results[system].append(replace(outcome, seconds=outcome.seconds + searching))
    usage = sum((one.usage for one in results["moot"][1:]), results["moot"][0].usage)
    print(f"\n{name}: {len(asked)} claims\n", *table(results), sep="\n")
    print(
        f"\nmoot: {usage.cached_tokens / max(usage.prompt_tokens, 1):.0%} of prompt tokens cached, "
        f"{share(first_try):.1%} of replies valid at the first try.",
        flush=True,
    )
    return results


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds climate-fever/ and scifact/")
    parser.add_argument("--work", type=Path, required=True, help="keeps databases and replies")
    parser.add_argument("--part", choices=("report", "tune"), default="report")
    parser.add_argument("--alone", action="store_true", help="without the single calls")
    for name, size in SIZES.items():
        parser.add_argument(f"--{name}", dest=name, type=int, default=size, metavar="CLAIMS")
    options = vars(parser.parse_args())
    data, work, every = options["data"], options["work"], defaultdict(list)
    for name in filter(options.get, SIZES):
        asked = balanced(data, name, options["part"], options[name])
        async with loaded(work, name, data / name / "corpus.jsonl") as session:
            with shelve.open(work / "replies") as shelf:
                client = Stored(servers.model(session.settings, "referee"), shelf)
                results = await compare(session, client, name, asked, options["alone"])
                for system, outcomes in results.items():
                    every[system] += outcomes
                await client.close()
    if all(map(options.get, SIZES)):
        print("\nBoth\n", *table(every), sep="\n")


if __name__ == "__main__":
    asyncio.run(main())
