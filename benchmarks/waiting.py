"""How long a user waits at the command line, beside an earlier checkout.

python benchmarks/waiting.py --old CHECKOUT --work FOLDER debate old new
python benchmarks/waiting.py --old CHECKOUT --work FOLDER lookups

Each checkout runs its own README's debate, in an empty home, on the same model file. The start is
warm: Neo4j and the model server are up, and the command still has to ingest its documents. FOLDER
keeps the homes, the briefs and the logs, in which each line has the second at which it came.
"""

import argparse
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import monotonic

import psutil
from checkouts import MOOT, THIS, Checkout, Watch, paired

import moot
from moot_orchestrator.llm.local import weights

QUESTION = "Should Larkhaven introduce a congestion charge?"
START = (
    "import moot.servers as s; given = s.Settings.load(); s.neo4j(given); s.model(given, 'referee')"
)
USEFUL = re.compile(r"Found \(|\s*\w+ claims ")  # the first line with a piece of evidence
LOOKUPS = (["--help"], ["status"], ["query", "MATCH (c:Claim) RETURN c.status, c.text"])
ROUNDS = 5


def run(checkout: Checkout, home: Path, *command: str, **variables: object) -> float:
    start, env = monotonic(), checkout.variables(MOOT_HOME=home, **variables)
    subprocess.run(command, env=env, check=True, capture_output=True)
    return monotonic() - start


def servers(home: Path) -> Iterator[psutil.Process]:
    for process in psutil.process_iter(["cwd"]):
        if Path(process.info["cwd"] or "/").parent == home:
            yield process


def debate(checkout: Checkout, home: Path, file: Path) -> tuple[float, float]:
    shutil.rmtree(home, ignore_errors=True)
    docs = checkout.folder / "examples" / "congestion-charge"
    env = checkout.variables(MOOT_HOME=home, MOOT_MODEL_FILE=file)
    try:
        starting = run(checkout, home, sys.executable, "-c", START, MOOT_MODEL_FILE=file)
        run(checkout, home, *MOOT, "status")  # makes the database's schema
        watched = list(servers(home))
        with home.with_suffix(".md").open("wb") as brief, Watch(lambda: watched) as watch:
            start, how = monotonic(), {"stdout": brief, "stderr": subprocess.PIPE, "text": True}
            watched.append(
                psutil.Popen([*MOOT, "debate", QUESTION, "--docs", docs], env=env, **how)
            )
            lines = [(monotonic() - start, line) for line in watched[-1].stderr]
    finally:
        run(checkout, home, *MOOT, "down")
    home.with_suffix(".log").write_text("".join(f"{at:6.1f} {line}" for at, line in lines), "utf-8")
    assert watched[-1].wait() == 0, lines[-1]
    useful = next(at for at, line in lines if USEFUL.match(line))
    print(
        f"{home.name}: {watch.seconds:.0f} s, with evidence after {useful:.0f} s and a peak of "
        f"{watch.peak / 1e9:.2f} GB. The servers had taken {starting:.0f} s to start. "
        f"The command used {watch.cpu[watched[-1].pid]:.0f} s of CPU. "
        f"Other programs took {watch.others:.2f} cores.",
        flush=True,
    )
    return watch.seconds, watch.peak


def lookups(both: dict[Path, Checkout]) -> None:
    try:
        for words in LOOKUPS:
            times: dict[Path, list[float]] = {home: [] for home in both}
            for _ in range(1 + ROUNDS):
                for home, checkout in both.items():
                    times[home].append(run(checkout, home, *MOOT, *words))
            old, new = (each[1:] for each in times.values())  # the first may start Neo4j
            print(f"{words[0]}: {median(old):.2f} s, then {median(new):.2f} s: {paired(new, old)}")
    finally:
        for home, checkout in both.items():
            run(checkout, home, *MOOT, "down")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--old", type=lambda path: Checkout(Path(path)), required=True)
    parser.add_argument("--work", type=lambda path: Path(path).resolve(), required=True)
    parts = parser.add_subparsers(dest="part", required=True)
    parts.add_parser("debate").add_argument("names", nargs="+", choices=("old", "new"))
    parts.add_parser("lookups")
    given = parser.parse_args()
    both = {given.work / "old": given.old, given.work / "new": THIS}
    if given.part == "lookups":
        lookups(both)
        return
    file = moot.Settings().model_file or weights.obtain(weights.SMOLLM3, moot.Settings().cache)
    homes = [given.work / name for name in given.names]
    first, *others = [debate(both[home], home, file) for home in homes]
    for seconds, peak in others:
        print(f"Ratios: {seconds / first[0]:.2f} in time, {peak / first[1]:.2f} in memory.")


if __name__ == "__main__":
    main()
