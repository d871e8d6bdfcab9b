"""Trains a tiny referee on SciFact's tuning half, serves it, and tests it on the other half.

python benchmarks/tuning.py DATA --work FOLDER [--each 70] [--epochs 2]
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

from pairs import BEARINGS, pairs

import moot
from moot_orchestrator import referee
from moot_orchestrator.llm.local import weights
from moot_orchestrator.llm.templates import Prompts

TINY = weights.Release(
    "HuggingFaceTB/SmolLM2-135M-Instruct", ("model.safetensors",), "tokenizer_config.json", "Q8_0"
)
TESTED = 30  # pairs for each label, as in referee.py


def write(data: Path, part: str, each: int, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("w", encoding="utf-8") as lines:
        for pair in pairs(data, part, each):
            system, user = Prompts().render(referee.view(pair.statement, pair.sentence))
            # Without the prompt's examples, which are most of the tokens to train on.
            system = "\n".join(system.splitlines()[n] for n in (0, -1))
            said = {
                "system": system,
                "user": user,
                "assistant": referee.OPTIONS[BEARINGS.index(pair.bearing)],
            }
            messages = [{"role": role, "content": text} for role, text in said.items()]
            print(json.dumps({"messages": messages, "options": referee.OPTIONS}), file=lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds scifact/")
    parser.add_argument("--work", type=Path, required=True, help="keeps the adapter")
    parser.add_argument("--each", type=int, default=70, help="pairs to train on, for each label")
    parser.add_argument("--epochs", default="2")
    options = parser.parse_args()
    cases, adapter = options.work / "cases", options.work / "adapter"
    write(options.data, "tune", options.each, cases / "referee" / "chat-train.jsonl")
    write(options.data, "report", TESTED, cases / "referee" / "chat-test.jsonl")
    file = weights.obtain(TINY, moot.Settings().cache)
    variables = os.environ | {
        "MOOT_HOME": str(options.work),
        "MOOT_MODEL_FILE": str(file),
        "MOOT_MODEL_URL": "",
    }

    def run(*arguments: object) -> None:
        subprocess.run(
            [sys.executable, "-m", "moot", *map(str, arguments)], env=variables, check=True
        )

    if not adapter.exists():
        run(
            "tune",
            "train",
            cases,
            "-o",
            adapter,
            "--base",
            TINY.repository,
            "--epochs",
            options.epochs,
            "--rate",
            "1e-3",
        )
    run("tune", "eval", cases, "--adapter", adapter)
    run("down")


if __name__ == "__main__":
    main()
