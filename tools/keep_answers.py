"""Records how a release exports a backup's debates and answers `whatif`, for later ones to match.

MOOT_HOME=FOLDER python tools/keep_answers.py tests/backups/NAME.zip tests/old_homes/NAME.json.gz

Run it with the release that wrote the backup, and an empty home.
"""

import csv
import gzip
import io
import json
import sys
from pathlib import Path
from typing import Any

import moot
from moot.blocking import run


async def answers(session: moot.Session, backup: Path) -> dict[str, Any]:
    await session.restore(backup)
    finished = [one.id for one in await session.status() if one.status == "complete"]
    return {debate: await _of_debate(session, debate) for debate in finished}


async def _of_debate(session: moot.Session, debate: str) -> dict[str, Any]:
    text = {
        form: (await session.export(debate, form)).decode("utf-8-sig")
        for form in ("md", "json", "csv", "aif", "argdown")
    }
    rows = list(csv.DictReader(io.StringIO(text["csv"])))
    names = {row[column] for row in rows for column in ("id", "document", "publisher")} - {""}
    supposed = {name: await session.whatif(debate, [name]) for name in sorted(names)}
    return text | {
        "json": json.loads(text["json"]),
        "aif": json.loads(text["aif"]),
        "csv": rows,
        "whatif": {name: one.model_dump(mode="json") for name, one in supposed.items()},
    }


if __name__ == "__main__":
    source, target = map(Path, sys.argv[1:])
    found = run(lambda session: answers(session, source), moot.Settings.load())
    target.write_bytes(gzip.compress(json.dumps(found).encode(), mtime=0))
