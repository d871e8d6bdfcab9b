"""Balanced pairs of a SciFact claim and one sentence, for measuring the referee alone."""

import random
from dataclasses import dataclass
from pathlib import Path

from claims import SEED, claims, records

from moot_knowledge.language.words import stems

BEARINGS = ("for", "against", "beside")


@dataclass(frozen=True)
class Pair:
    statement: str
    sentence: str
    bearing: str


def pairs(data: Path, part: str, each: int) -> list[Pair]:
    """One pair a claim. A side's sentence settles the claim alone, by the labels.

    A claim without evidence gets the sentence of its cited abstract that shares most of its words.
    """
    folder, chance = data / "scifact", random.Random(SEED)
    papers = {str(row["doc_id"]): row for row in records(folder / "corpus.jsonl")}
    rows = {row["id"]: row for row in records(folder / "claims_train.jsonl")}
    found: dict[str, list[Pair]] = {bearing: [] for bearing in BEARINGS}
    for claim in claims(data, "scifact", part):
        row = rows[claim.id]
        alone = [
            (papers[paper], group)
            for paper, groups in row["evidence"].items()
            for group in groups
            if len(group["sentences"]) == 1
        ]
        if alone:
            paper, group = chance.choice(alone)
            sentence = paper["abstract"][group["sentences"][0]]
            bearing = "for" if group["label"] == "SUPPORT" else "against"
        elif not row["evidence"]:
            paper, bearing = papers[str(row["cited_doc_ids"][0])], "beside"
            sentence = max(paper["abstract"], key=lambda s: len(stems(s) & stems(claim.text)))
        else:
            continue
        found[bearing].append(Pair(claim.text, " ".join(sentence.split()), bearing))
    return [pair for trio in list(zip(*found.values(), strict=False))[:each] for pair in trio]
