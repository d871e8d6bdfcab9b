"""Copies every primary record into one file, while debates go on."""

import tempfile
import zipfile
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from pathlib import Path

from moot_cypher import names
from moot_graph.errors import BadInput, MootError
from moot_graph.keeping import archive
from moot_graph.keeping.archive import Manifest
from moot_graph.storage.log import Log
from moot_graph.storage.originals import CHUNKS_AT_ONCE
from moot_graph.storage.store import Row, Store

ATTEMPTS = 3
PAGES = {"documents": 50, "sentences": 1000, "feedback": 200, "chunks": CHUNKS_AT_ONCE}


def check_target(path: Path, replace: bool) -> None:
    if path.is_dir() or not path.parent.is_dir():
        raise BadInput(f"{path} cannot be written. Name a file in a folder that exists.")
    if path.exists() and not replace:
        raise BadInput(f"{path} exists. Name another file, or add --replace.")


async def backup(store: Store, path: Path, replace: bool) -> Manifest:
    """The file appears only when it is whole, and only the user can read it."""
    check_target(path, replace)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".moot-") as folder:
        draft = Path(folder, "backup")
        draft.touch(mode=0o600)
        for _ in range(ATTEMPTS):
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as file:
                if manifest := await _attempt(store, file):
                    file.writestr(archive.MANIFEST, manifest.model_dump_json(indent=2))
                    break
        else:
            raise MootError("A collection keeps changing. Back up when its ingestion has ended.")
        draft.replace(path)
    return manifest


async def _attempt(store: Store, file: zipfile.ZipFile) -> Manifest | None:
    """Neo4j gives no snapshot. Logs only grow, and come before the documents that they cite."""
    counts = {"debates": await archive.write(file, "debates", _debates(store))}
    before = await _state(store)
    for member in archive.MEMBERS[1:]:
        counts[member] = await archive.write(file, member, _records(store, member))
    if before != await _state(store):
        return None
    return Manifest(migrations=names("migrations"), made=datetime.now(UTC), counts=counts)


async def _state(store: Store) -> list[list[Row]]:
    return [await store.read(f"keeping/dump_{member}") for member in ("collections", "originals")]


async def _debates(store: Store) -> AsyncIterator[Row]:
    log = Log(store)
    for row in reversed(await store.read("log/debates", prefix="")):
        if turns := await log.stored(row["id"]):
            yield {"id": row["id"], "turns": turns}


async def _records(store: Store, member: str) -> AsyncIterator[Row]:
    after, limit = "", PAGES.get(member)
    while rows := await store.read(f"keeping/dump_{member}", after=after, limit=limit):
        for row in rows:
            yield {name: value for name, value in row["record"].items() if value is not None}
        if limit is None:
            return
        after = rows[-1]["record"]["id"]
