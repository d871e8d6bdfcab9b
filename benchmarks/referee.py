"""A check's referee alone, on labelled pairs of a SciFact claim and a sentence.

python benchmarks/referee.py DATA --work FOLDER [--each 30] [--fit]

`--fit` runs on the tuning half instead, and prints the weights for `check/referee.py`.
"""

import argparse
import asyncio
import shelve
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from pairs import Pair, pairs
from replies import Stored
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from tqdm import tqdm

import moot
from moot import servers
from moot_graph.moves import Failure, Pass
from moot_knowledge.entailment import Reader
from moot_orchestrator.asking import ask
from moot_orchestrator.check import referee
from moot_orchestrator.prompting import Prompts
from moot_orchestrator.steps import Answer, Choose

Reading = tuple[Answer, tuple[float, float]]
PENALTY = 0.1  # scikit-learn's C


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


def report(read: Sequence[Reading], right: np.ndarray) -> None:
    bearings = np.array(referee.BEARINGS)
    rulings = {
        "Entailment model alone": bearings[[np.argmax((*odds, 0)) for _, odds in read]],
        "Chat model alone": bearings[[referee.OPTIONS.index(answer.word) for answer, _ in read]],
        "Both, without log-probabilities": [
            referee.rule(Answer(answer.word, None), odds, 0)[0] for answer, odds in read
        ],
        "Both": [referee.rule(*reading, 0)[0] for reading in read],
        f"Both, with a side needing {referee.SURE}": [referee.rule(*one)[0] for one in read],
    }
    print(f"{len(read)} pairs\n| Referee | Right | For | Against | Beside | Opposite side |")
    print("|---" * 6 + "|")
    for name, said in rulings.items():
        hits = right == said
        opposite = ~hits & (right != "beside") & (np.array(said) != "beside")
        shares = (hits, *(hits[right == bearing] for bearing in bearings), opposite)
        print(f"| {name} |", *(f"{share.mean():.0%} |" for share in shares))


def fit(read: Sequence[Reading], right: np.ndarray) -> None:
    given = [referee.features(*reading)[:-1] for reading in read]
    labels = [referee.BEARINGS.index(bearing) for bearing in right]
    model = LogisticRegression(C=PENALTY).fit(given, labels)
    rows = np.column_stack((model.coef_, model.intercept_))
    print("WEIGHTS =", tuple(map(tuple, (rows[:2] - rows[2]).round(2).tolist())))
    print(f"Cross-validated: {cross_val_score(model, given, labels).mean():.0%} right")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds scifact/")
    parser.add_argument("--work", type=Path, required=True, help="keeps the replies")
    parser.add_argument("--each", type=int, default=30, help="pairs for each label")
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    asked = pairs(options.data, "tune" if options.fit else "report", options.each)
    read = asyncio.run(readings(asked, options.work))
    (fit if options.fit else report)(read, np.array([pair.bearing for pair in asked]))


if __name__ == "__main__":
    main()
