"""Calibrates an embedding model's two cosine floors, on the tuning half of the claims.

python benchmarks/floors.py DATA [--model NAME]
"""

import argparse
from pathlib import Path

import numpy as np
from claims import claims

import moot
from moot_knowledge.models.embeddings import MINILM, Embedder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds climate-fever/ and scifact/")
    parser.add_argument("--model", default=MINILM)
    options = parser.parse_args()
    embed = Embedder(moot.Settings.load().cache, options.model).embed
    climate = claims(options.data, "climate-fever", "tune")
    covered = [claim for claim in climate if any(side for side, _, _ in claim.evidence)]
    texts = sorted({text for claim in climate for _, _, text in claim.evidence})
    sentences = embed(texts).T
    near = embed([claim.text for claim in covered]) @ sentences
    # Medical claims, of which sentences on the climate say nothing.
    far = embed([claim.text for claim in claims(options.data, "scifact", "tune")]) @ sentences
    gold = np.array(
        [
            row[texts.index(text)]
            for claim, row in zip(covered, near, strict=True)
            for side, _, text in claim.evidence
            if side
        ]
    )
    print(f"{len(texts)} sentences, {len(near)} covered and {len(far)} off-topic claims")
    print("| Floor | Evidence kept | Covered claims passed | Off-topic claims stopped |")
    print("|---|---|---|---|")
    for floor in np.arange(0.1, 0.8, 0.05):
        shares = (gold >= floor, near.max(axis=1) >= floor, far.max(axis=1) < floor)
        print(f"| {floor:.2f} |", *(f"{share.mean():.1%} |" for share in shares))


if __name__ == "__main__":
    main()
