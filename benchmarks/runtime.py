"""The local models' speed and memory, beside an earlier checkout's.

python benchmarks/runtime.py --old CHECKOUT chat old old:Q4_0 new no-kernel --q4-0 FILE
python benchmarks/runtime.py --old CHECKOUT entailment DATA

A chat server is `old`, `new` or a change in llama_variant.py, on Q4_K_M unless `:Q4_0` follows.
FILE is made if it is missing. One model is loaded at a time, they take turns in each round, and
ratios are to the first.
"""

import argparse
import json
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from typing import Any

import httpx2
import psutil
from checkouts import THIS, Checkout, Watch, paired
from pairs import pairs

import moot
from moot_knowledge.models import hub
from moot_orchestrator.llm.local import convert, weights

# Tokens. Most calls of a quick debate add a sentence or two to a prefix that is cached.
FRESH, ADDED, WRITTEN = 256, 24, 24
EXAMPLES = THIS.folder / "examples" / "congestion-charge"
PAIRS_EACH, AT_ONCE = 30, 6
ENTAIL = """
import importlib, json, pathlib, sys, time
module, cache, batches = json.load(sys.stdin)
reader = importlib.import_module(module).Reader(pathlib.Path(cache))
batches = [list(map(tuple, batch)) for batch in batches]
reader.read(batches[0])
start = time.perf_counter()
chances = [row.tolist() for batch in batches for row in reader.read(batch)]
print(json.dumps([time.perf_counter() - start, chances]))
"""
Figures = dict[str, float]


@contextmanager
def served(name: str, old: Checkout, file: Path) -> Iterator[tuple[httpx2.Client, psutil.Process]]:
    checkout = old if name == "old" else THIS
    variant = [Path(__file__).with_name("llama_variant.py"), "--change", name]
    program = ["-m", checkout.module("llama")] if name in ("old", "new") else variant
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "secret").write_text(key := Path(folder).name)
        given = ["--model", file, "--context", "4096", "--port", str(port), "--folder", folder]
        with (log := Path(folder, "log")).open("wb") as output:
            how = {"env": checkout.variables(), "stdout": output, "stderr": output}
            process = psutil.Popen([sys.executable, *program, *given], **how)
        at = {"base_url": f"http://127.0.0.1:{port}", "headers": {"Authorization": f"Bearer {key}"}}
        try:
            with httpx2.Client(**at, timeout=300, trust_env=False) as client:
                while not is_ready(client):
                    assert process.poll() is None, log.read_text()
                    time.sleep(0.1)
                yield client, process
        finally:
            process.kill()
            process.wait()


def is_ready(client: httpx2.Client) -> bool:
    with suppress(httpx2.TransportError):
        return client.get("/health").is_success
    return False


def chat(name: str, old: Checkout, file: Path) -> Figures:
    text = "\n".join(path.read_text("utf-8") for path in sorted(EXAMPLES.glob("*.md")))
    with served(name, old, file) as (client, process), Watch(lambda: [process]) as watch:

        def post(path: str, **body: object) -> Any:
            return client.post(path, json=body).raise_for_status().json()

        def timings(prompt: list[int], written: int = 1) -> Any:
            said = post("/completion", prompt=prompt, n_predict=written, temperature=0)
            return said["timings"]

        tokens = post("/tokenize", content=text)["tokens"]
        prefix, again = tokens[:FRESH], post("/tokenize", content="\n\nOnce more:\n\n")["tokens"]
        timings(tokens[-4:])  # brings a mapped file's pages in
        fresh = timings(prefix)
        added = [timings(prefix + tokens[n * FRESH :][:ADDED]) for n in (2, 3, 4)]
        quoted = timings(prefix + again + prefix[:6], WRITTEN)
    return {
        "fresh prompt": fresh["prompt_per_second"],
        "after a cached prefix": median(one["prompt_per_second"] for one in added),
        "writing a quote": quoted["predicted_per_second"],
        "peak MB": watch.peak / 1e6,
        "others' cores": watch.others,
    }


def entailment(checkout: Checkout, data: Path, labels: list[list[int]]) -> Figures:
    """A pair's label is its likeliest. Those of each run are added to `labels`."""
    cases = pairs(data, "report", PAIRS_EACH)
    texts = [(case.sentence, case.statement) for case in cases]
    batches = [texts[n : n + AT_ONCE] for n in range(0, len(texts), AT_ONCE)]
    given = json.dumps([checkout.module("entailment"), str(moot.Settings().cache), batches])
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    process = psutil.Popen([sys.executable, "-c", ENTAIL], env=checkout.variables(), **pipes)
    with Watch(lambda: [process]) as watch:
        seconds, chances = json.loads(process.communicate(given)[0])
    triples = [(yes, no, 1 - yes - no) for yes, no in chances]
    labels.append([triple.index(max(triple)) for triple in triples])
    right = [("for", "against", "beside").index(case.bearing) for case in cases]
    return {
        "pairs a second": len(cases) / seconds,
        "right": sum(a == b for a, b in zip(labels[-1], right, strict=True)),
        "as the first run": sum(a == b for a, b in zip(labels[-1], labels[0], strict=True)),
        "peak MB": watch.peak / 1e6,
        "others' cores": watch.others,
    }


def compare(names: list[str], rounds: int, measure: Callable[[str], Figures]) -> None:
    runs: dict[str, list[Figures]] = {name: [] for name in names}
    for _ in range(rounds):
        for name in names:
            runs[name].append(figures := measure(name))
            print(name, {key: round(value, 2) for key, value in figures.items()}, flush=True)
    for name in names:
        print(name)
        for key in list(figures)[:-1]:
            ours, first = ([run[key] for run in runs[one]] for one in (name, names[0]))
            print(f"  {key}: {median(ours):.1f}, a ratio of {paired(ours, first)}")


def model_file(name: str, q4_0: Path) -> Path:
    release, cache = weights.SMOLLM3, moot.Settings().cache
    if not name.endswith(":Q4_0"):
        return weights.obtain(release, cache)
    if not q4_0.exists():
        files = [*release.shards, *weights.DESCRIPTION, release.template]
        convert.convert(hub.fetch(release.repository, files, cache)[:2], q4_0, "Q4_0")
    return q4_0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--old", type=lambda path: Checkout(Path(path)), required=True)
    parser.add_argument("--rounds", type=int, default=3)
    parts = parser.add_subparsers(dest="part", required=True)
    chats = parts.add_parser("chat")
    chats.add_argument("names", nargs="+")
    chats.add_argument("--q4-0", type=Path, default=Path("SmolLM3-3B-Q4_0.gguf"))
    parts.add_parser("entailment").add_argument("data", type=Path)
    given = parser.parse_args()
    if given.part == "chat":
        files = {name: model_file(name, given.q4_0) for name in given.names}
        compare(given.names, given.rounds, lambda n: chat(n.split(":")[0], given.old, files[n]))
    else:
        both, labels = {"old": given.old, "new": THIS}, []
        compare(list(both), given.rounds, lambda n: entailment(both[n], given.data, labels))


if __name__ == "__main__":
    main()
