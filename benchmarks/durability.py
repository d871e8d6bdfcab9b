"""Seeded kills of moot and of Neo4j in mid-debate. It fails if a turn is lost or doubled.

python benchmarks/durability.py [--moot 30] [--rival 12] [--neo4j 8] [--seed 0]
"""

import argparse
import random

from scripted_home import COLLECTION, QUESTION, scripted_home

KILLS = {"moot": 30, "rival": 12, "neo4j": 8}


def main() -> None:
    from kills import ordeal  # on the path once `scripted_home` is imported

    parser = argparse.ArgumentParser(description=__doc__)
    for name, count in (KILLS | {"seed": 0}).items():
        parser.add_argument(f"--{name}", type=int, default=count)
    options = parser.parse_args()
    victims = [name for name in KILLS for _ in range(getattr(options, name))]
    random.Random(options.seed).shuffle(victims)
    with scripted_home() as settings:
        done = ordeal(settings, QUESTION, COLLECTION, victims, options.seed, settings.home)
    print(
        f"{len(victims)} kills in {done['debates']} debates: each of {done['acknowledged']:,} "
        "acknowledged turns is stored once, and every graph equals the fold of its log."
    )


if __name__ == "__main__":
    main()
