"""Writes out a home's whole database, schema included, for later releases to migrate.

MOOT_HOME=FOLDER python tools/keep_home.py tests/old_homes/NAME.json.gz

Run it with the release that wrote the home, which should hold only fictional documents.
"""

import gzip
import json
import sys
from pathlib import Path
from typing import Any

from moot.blocking import run
from moot.session import Session

PARTS = {
    "indexes": "SHOW INDEXES YIELD * WHERE type <> 'LOOKUP' RETURN createStatement ORDER BY id",
    "nodes": "MATCH (n) RETURN [elementId(n), labels(n), properties(n)]",
    "links": "MATCH (a)-[r]->(b) RETURN [elementId(a), type(r), properties(r), elementId(b)]",
}


async def dump(session: Session) -> dict[str, list[object]]:
    ask = session.engine.store.driver.execute_query
    return {part: [row[0] for row in (await ask(query)).records] for part, query in PARTS.items()}


def tagged(value: Any) -> dict[str, str]:
    return {"bytes": value.hex()} if isinstance(value, bytes) else {"time": value.iso_format()}


if __name__ == "__main__":
    text = json.dumps(run(dump), default=tagged)
    Path(sys.argv[1]).write_bytes(gzip.compress(text.encode(), mtime=0))
