"""A check's referee alone, on labelled pairs of a SciFact claim and a sentence.

python benchmarks/referee.py DATA --work FOLDER [--each 30]
"""

import argparse
import asyncio
import shelve
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from pairs import Pair, pairs
from replies import Stored
from tqdm import tqdm

import moot
from moot import servers
from moot_graph.moves import Failure, Pass
from moot_knowledge.models.entailment import Reader
from moot_orchestrator import referee
from moot_orchestrator.llm.replies import ask
from moot_orchestrator.llm.templates import Prompts
from moot_orchestrator.steps import Answer, Choose

Reading = tuple[Answer, tuple[float, float]]
FITTED_ON = (47, 48, 168)  # sentences of each bearing, as `fit.py` prints them


async def readings(asked: Sequence[Pair], work: Path) -> list[Reading]:
    settings, answers, first_try = moot.Settings.load(), [], 0
    reader, prompts = Reader(settings.cache), Prompts(settings.prompts)

    def keep(answer: Answer) -> Pass:
        answers.append(answer)
        return Pass(round=0)

    work.mkdir(parents=True, exist_ok=True)
    with shelve.open(work / "replies") as shelf:
        client = Stored(servers.model(settings, "referee"), shelf)
        for pair in tqdm(asked, unit="pair"):
            view = referee.view(pair.statement, pair.sentence)
            move, call = await ask(client, prompts, Choose("", "", view, referee.OPTIONS, keep))
            first_try += not call.refused
            if isinstance(move, Failure):
                keep(Answer("Unknown", None))
        await client.close()
    print(f"{first_try} of {len(asked)} replies were valid at the first try.")
    odds = [reader.odds([pair.sentence], pair.statement)[0] for pair in asked]
    return list(zip(answers, odds, strict=True))


def evenly(answer: Answer, odds: tuple[float, float]) -> str:
    """The likeliest bearing where, as among these pairs, none is commoner than another."""
    return referee.BEARINGS[np.argmax(np.divide(referee.chances(answer, odds), FITTED_ON))]


def report(read: Sequence[Reading], right: np.ndarray) -> None:
    bearings = np.array(referee.BEARINGS)
    rulings = {
        "Entailment model alone": bearings[[np.argmax((*odds, 0)) for _, odds in read]],
        "Chat model alone": bearings[[referee.OPTIONS.index(answer.word) for answer, _ in read]],
        "Both, without log-probabilities": [evenly(Answer(a.word, None), o) for a, o in read],
        "Both": [evenly(*reading) for reading in read],
        "Both, as in a check": [referee.rule(*reading)[0] for reading in read],
    }
    print(f"{len(read)} pairs\n| Referee | Right | For | Against | Beside | Opposite side |")
    print("|---" * 6 + "|")
    for name, said in rulings.items():
        hits = right == said
        opposite = ~hits & (right != "beside") & (np.array(said) != "beside")
        shares = (hits, *(hits[right == bearing] for bearing in bearings), opposite)
        print(f"| {name} |", *(f"{share.mean():.0%} |" for share in shares))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds scifact/")
    parser.add_argument("--work", type=Path, required=True, help="keeps the replies")
    parser.add_argument("--each", type=int, default=30, help="pairs for each label")
    options = parser.parse_args()
    asked = pairs(options.data, "report", options.each)
    read = asyncio.run(readings(asked, options.work))
    report(read, np.array([pair.bearing for pair in asked]))


if __name__ == "__main__":
    main()
