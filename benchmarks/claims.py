"""The labelled claims of Climate-FEVER and SciFact, in a half to tune on and a half to report."""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

Aim = Literal["support", "refute"]
AIMS: tuple[Aim, ...] = ("support", "refute")
SEED = 0
LABELS = {"SUPPORTS": "support", "SUPPORT": "support", "REFUTES": "refute", "CONTRADICT": "refute"}
VERDICTS = {
    (True, False): "supported",
    (False, True): "refuted",
    (False, False): "undecided",
    (True, True): "contested",
}


@dataclass(frozen=True)
class Claim:
    id: int
    text: str
    evidence: list[tuple[str | None, str, str]]  # side, record and sentence
    disputable: bool = False  # whether its data set has that label

    @property
    def verdict(self) -> str:
        """The right one. It is the label of either data set."""
        return VERDICTS[self.has("support"), self.has("refute")]

    def has(self, aim: Aim) -> bool:
        return any(side == aim for side, _, _ in self.evidence)

    def settled_by(self, aim: Aim, record: str, quote: str) -> bool:
        """moot may split a labelled sentence in two; either part is a hit."""
        return any(
            (side, place) == (aim, record) and "".join(quote.split()) in "".join(sentence.split())
            for side, place, sentence in self.evidence
        )


def records(file: Path) -> Iterator[dict[str, Any]]:
    with file.open(encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def claims(data: Path, name: str, part: str) -> list[Claim]:
    read = _scifact if name == "scifact" else _climate_fever
    every = sorted(read(data / name), key=lambda claim: claim.id)
    random.Random(SEED).shuffle(every)
    half = len(every) // 2
    return every[:half] if part == "tune" else every[half:]


def balanced(data: Path, name: str, part: str, size: int) -> list[Claim]:
    """The labels take turns, so a run that stops early is balanced too."""
    every = claims(data, name, part)
    groups = ([claim for claim in every if claim.verdict == right] for right in VERDICTS.values())
    return [claim for turn in zip(*filter(None, groups), strict=False) for claim in turn][:size]


def _climate_fever(folder: Path) -> Iterator[Claim]:
    texts = {row["id"]: row["text"] for row in records(folder / "corpus.jsonl")}
    for row in records(folder / "claims_even.jsonl"):
        evidence = [(LABELS.get(e["label"]), e["id"], texts[e["id"]]) for e in row["evidence"]]
        yield Claim(row["claim_id"], row["claim"], evidence, disputable=True)


def _scifact(folder: Path) -> Iterator[Claim]:
    texts = {str(row["doc_id"]): row["abstract"] for row in records(folder / "corpus.jsonl")}
    for row in records(folder / "claims_train.jsonl"):
        evidence: list[tuple[str | None, str, str]] = [
            (LABELS[group["label"]], record, texts[record][number])
            for record, groups in row["evidence"].items()
            for group in groups
            for number in group["sentences"]
        ]
        yield Claim(row["id"], row["claim"], evidence)
