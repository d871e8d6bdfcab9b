"""What one debate on the configured model takes, in an empty home.

python benchmarks/sizing.py DOCS QUESTION [--rounds N] [--at-once N]
"""

import argparse
import asyncio
import tempfile
from pathlib import Path
from time import monotonic, process_time

import moot
from moot import servers
from moot_graph.moves import Usage

COUNTS = """
RETURN COUNT { () } AS nodes, COUNT { ()-->() } AS relationships, COUNT { (:Turn) } AS turns,
  reduce(sum = 0, size IN COLLECT { MATCH (t:Turn) RETURN size(t.body) } | sum + size) AS characters
"""


async def measure(settings: moot.Settings, options: argparse.Namespace) -> None:
    async with moot.connect(settings) as session:
        await session.ingest(options.docs)
        await session.check(options.question)  # loads the models
        [before], began, spent = await session.query(COUNTS), monotonic(), process_time()
        given = {"rounds": options.rounds, "priors": False}
        debates = (session.debate(options.question, **given) for _ in range(options.at_once))
        briefs = await asyncio.gather(*debates)
        seconds, spent = monotonic() - began, process_time() - spent
        [after] = await session.query(COUNTS)
    each = {name: after[name] - before[name] for name in after}
    each |= dict(sum((brief.usage for brief in briefs), Usage())) | {"moot's CPU seconds": spent}
    print(f"{len(briefs)} in {seconds:.0f} s on {servers.model(settings, 'referee').model}. Each:")
    for name, value in each.items():
        print(f"  {name}: {value / len(briefs):,.0f}")
    print(briefs[0].status, briefs[0].verdict, briefs[0].recommendation)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("docs", type=Path)
    parser.add_argument("question")
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--at-once", type=int, default=1)
    with tempfile.TemporaryDirectory() as home:
        chosen = moot.Settings.load(home=home)
        try:
            asyncio.run(measure(chosen, parser.parse_args()))
        finally:
            moot.down(chosen)
