"""How good a list of verdicts is, with bootstrap intervals over the same draws of claims."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from claims import SEED, Claim

from moot_graph.moves import Usage

DRAWS = 2000
OPPOSED = {"supported", "refuted"}


@dataclass(frozen=True)
class Outcome:
    claim: Claim
    verdict: str
    cited: Sequence[tuple[str, str]]  # record and quote
    usage: Usage
    seconds: float


def share(hits: Sequence[bool]) -> float:
    return sum(hits) / len(hits) if hits else np.nan


def macro_f1(outcomes: Sequence[Outcome]) -> float:
    """Over the labels that the claims have. Any other verdict is simply wrong."""
    scores = []
    for label in {one.claim.verdict for one in outcomes}:
        both = sum(one.verdict == one.claim.verdict == label for one in outcomes)
        either = sum((one.verdict == label) + (one.claim.verdict == label) for one in outcomes)
        scores.append(2 * both / either)
    return sum(scores) / len(scores)


def measures(outcomes: Sequence[Outcome]) -> dict[str, float]:
    return {
        "Accuracy": share([one.verdict == one.claim.verdict for one in outcomes]),
        "Macro-F1": macro_f1(outcomes),
        "Confidently wrong": share([{o.verdict, o.claim.verdict} == OPPOSED for o in outcomes]),
        "No evidence, undecided": share(
            [one.verdict == "undecided" for one in outcomes if one.claim.verdict == "undecided"]
        ),
        "Citations that are gold": share(
            [
                any(one.claim.settled_by(aim, *cited) for aim in ("support", "refute"))
                for one in outcomes
                for cited in one.cited
            ]
        ),
    }


def table(systems: Mapping[str, Sequence[Outcome]]) -> Iterator[str]:
    """Percentages with 95% intervals, then the last system's lead over each other one."""
    *others, last = systems
    size, names = len(systems[last]), list(measures(systems[last]))
    draws = [range(size), *np.random.default_rng(SEED).integers(size, size=(DRAWS, size))]
    drawn = {
        name: np.array([list(measures([own[n] for n in draw]).values()) for draw in draws])
        for name, own in systems.items()
    }
    drawn |= {f"{last} minus {name}": drawn[last] - drawn[name] for name in others}
    yield _row("", *names, "Uncached prompt tokens", "Completion tokens", "Seconds")
    yield "|---" * (len(names) + 4) + "|"
    for name, values in drawn.items():
        low, high = np.nanpercentile(100 * values[1:], (2.5, 97.5), axis=0)
        cells = map("{:.0f} ({:.0f} to {:.0f})".format, 100 * values[0], low, high)
        own = systems.get(name, ())
        costs = [(o.usage.uncached_tokens, o.usage.completion_tokens, o.seconds) for o in own]
        yield _row(name, *cells, *(f"{n:.0f}" for n in np.mean(costs, 0)) if own else [""] * 3)


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
