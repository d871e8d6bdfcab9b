"""Fits the referee's weights to the sentences that checks of the tuning claims hear.

python benchmarks/fit.py DATA --work FOLDER [--scifact 54] [--climate-fever 40]
"""

import argparse
import asyncio
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from claims import AIMS, Claim, balanced
from homes import loaded
from scipy.optimize import minimize
from scipy.special import log_softmax
from tqdm import tqdm
from verdicts import checked

from moot_graph.moves import Judgment, Retrieval, Turn
from moot_graph.state import fold
from moot_orchestrator import referee
from moot_orchestrator.steps import Answer

SIZES = {"scifact": 54, "climate-fever": 40}
PENALTY = 1 / 0.6
FREE, AT_MOST_0 = (None, None), (None, 0)
# Labels are noisy, but neither model's reading of one side may count for the other.
BOUNDS = (*(FREE, AT_MOST_0) * 2, FREE, *(AT_MOST_0, FREE) * 2, FREE)
Example = tuple[tuple[float, ...], int]


def examples(claim: Claim, turns: list[Turn]) -> Iterator[Example]:
    """An unlabelled sentence counts as beside the point only where the claim has no evidence."""
    claims = fold(turns).claims
    searches = (turn.move for turn in turns if isinstance(turn.move, Retrieval))
    odds = {hit.quote.id: hit.odds for search in searches for hit in search.hits if hit.odds}
    for turn in turns:
        if isinstance(turn.move, Judgment) and turn.call:
            quote = claims[turn.move.claim].quote
            gold = [claim.settled_by(aim, quote.document, quote.text) for aim in AIMS]
            if any(gold) or claim.verdict == "undecided":
                answer = Answer(turn.call.reply, turn.call.shares, turn.call.model)
                yield referee.features(answer, odds[quote.id]), [*gold, True].index(True)


def fit(seen: list[Example]) -> np.ndarray:
    given, labels = map(np.array, zip(*seen, strict=True))

    def loss(flat: np.ndarray) -> float:
        weights = flat.reshape(2, -1)
        logs = log_softmax(np.c_[given @ weights.T, np.zeros(len(given))], axis=1)
        return PENALTY * (weights[:, :-1] ** 2).sum() - logs[range(len(labels)), labels].sum()

    return minimize(loss, np.zeros(len(BOUNDS)), bounds=BOUNDS).x.reshape(2, -1)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds climate-fever/ and scifact/")
    parser.add_argument("--work", type=Path, required=True, help="keeps the databases")
    for name, size in SIZES.items():
        parser.add_argument(f"--{name}", dest=name, type=int, default=size, metavar="CLAIMS")
    options, seen = vars(parser.parse_args()), []
    for name in filter(options.get, SIZES):
        async with loaded(
            options["work"], name, options["data"] / name / "corpus.jsonl"
        ) as session:
            for claim in tqdm(balanced(options["data"], name, "tune", options[name]), desc=name):
                seen += examples(claim, (await checked(session, name, claim))[1])
    print("FITTED_ON =", tuple(np.bincount([label for _, label in seen]).tolist()))
    print("WEIGHTS =", tuple(map(tuple, fit(seen).round(2).tolist())))


if __name__ == "__main__":
    asyncio.run(main())
