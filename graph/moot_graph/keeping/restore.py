"""Adds a backup to a home. It removes nothing, and can be run again if it is cut off."""

import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path

from moot_graph.errors import BadInput, Conflict
from moot_graph.keeping import archive
from moot_graph.keeping.archive import Manifest
from moot_graph.progress import Bar
from moot_graph.state import BrokenLog, Debate
from moot_graph.storage import originals
from moot_graph.storage.hash_chain import Stored, unseal
from moot_graph.storage.log import Log, row_of
from moot_graph.storage.originals import Original
from moot_graph.storage.store import Row, Store

ROWS_AT_ONCE = 500
CHARACTERS_AT_ONCE = 2_000_000


@dataclass
class Restored:
    debates: int = 0  # new here, or longer in the backup
    debates_present: int = 0
    documents: int = 0  # made current
    collections: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def examine(path: Path) -> Manifest:
    """Reads the whole file, so that a damaged one is refused before anything is written."""
    with archive.opened(path) as (file, manifest), archive.damage(path):
        for member in archive.MEMBERS:
            rows = archive.read(file, member)
            count = sum(1 for _ in (map(_debate, rows) if member == "debates" else rows))
            if count != manifest.counts.get(member, 0):
                raise ValueError(f"it has {count} of its {manifest.counts[member]} {member}")
    return manifest


async def restore(store: Store, path: Path) -> Restored:
    manifest, report = examine(path), Restored()
    with archive.opened(path) as (file, _):
        await _refuse_conflicts(store, file)
        [held] = await store.read("keeping/current")
        places = {_place(record) for record in held["documents"] if record["current"]}
        documents = _documents(archive.read(file, "documents"), places)
        for member, rows in (
            ("retractions", map(_split, archive.read(file, "retractions"))),
            ("documents", documents),
            ("sentences", map(_split, archive.read(file, "sentences"))),
            ("feedback", map(_split, archive.read(file, "feedback"))),
        ):
            for batch in _batches(_shown(rows, member, manifest)):
                await store.write(f"keeping/restore_{member}", rows=batch)
        await _restore_originals(store, file)
        for record in archive.read(file, "collections"):
            [row] = await store.write("keeping/restore_collection", record=record)
            report.documents += row["documents"]
            report.collections.append(record["name"])
        for row in _shown(archive.read(file, "debates"), "debates", manifest):
            await _restore_debate(store, row, report)
    return report


def _debate(row: Row) -> Debate | None:
    """None for a log that was damaged before it was backed up. That must not cost the rest."""
    try:
        debate = unseal(row["turns"])
    except BrokenLog:
        return None
    return debate if debate.id == row["id"] else None


async def _restore_debate(store: Store, row: Row, report: Restored) -> None:
    here = len(await Log(store).stored(row["id"]))
    if (debate := _debate(row)) is None:
        report.warnings.append(f"Debate {row['id']} was left out: its log is damaged.")
    elif here >= len(debate.turns):
        report.debates_present += 1
    else:
        pairs = zip(debate.turns.values(), row["turns"], strict=True)
        await store.write("log/append", rows=[row_of(turn, body) for turn, (body, _) in pairs])
        report.debates += 1


async def _refuse_conflicts(store: Store, file: zipfile.ZipFile) -> None:
    for record in archive.read(file, "collections"):
        for held in await store.read("documents/collections", name=record["name"]):
            if held["languages"] and held["model"] != record.get("model"):
                raise BadInput(
                    f"Collection {held['name']} was embedded with {held['model']} here, and with "
                    f"{record.get('model')} in the backup. Re-index it, or use another home."
                )
    for row in archive.read(file, "debates"):
        here: list[Stored] = await Log(store).stored(row["id"])
        if any(list(a) != b for a, b in zip(here, row["turns"], strict=False)) and _debate(row):
            raise Conflict(
                f"Debate {row['id']} differs from the backup's. Nothing was changed. "
                f"To take the backup's, run `moot delete {row['id']}` first."
            )


async def _restore_originals(store: Store, file: zipfile.ZipFile) -> None:
    """Not where this home has another file of that name, or another version of what it holds."""
    [held] = await store.read("keeping/current")
    standing = {record["id"] for record in held["documents"]}
    outdated = {
        (record["collection"], originals.name_of(record["file"]))
        for record in archive.read(file, "documents")
        if record.get("current") and record["id"] not in standing
    }
    backed_up = defaultdict(list)
    for record in archive.read(file, "originals"):
        backed_up[record.pop("collection")].append(Original(**record))
    async with AsyncExitStack() as locks:
        wanted = {}
        for name in sorted(backed_up):  # in one order, so that two restores cannot deadlock
            await locks.enter_async_context(originals.locked(store, name))
            here = {
                one.id if one.is_list else one.name for one in await originals.listed(store, name)
            }
            wanted[name] = [
                one
                for one in backed_up[name]
                if here.isdisjoint((one.id, one.name)) and (name, one.name) not in outdated
            ]
        ids = {one.id for files in wanted.values() for one in files}
        chunks = (row for row in archive.read(file, "chunks") if row["original"] in ids)
        await originals.add_chunks(store, chunks)
        for name, files in wanted.items():
            await originals.add(store, name, files)


def _place(document: Row) -> tuple[str, ...]:
    collection, file, path = (document.get(name) or "" for name in ("collection", "file", "path"))
    return collection, originals.placed(collection, file), path


def _documents(records: Iterable[Row], held: set[tuple[str, ...]]) -> Iterator[Row]:
    """Where this home has a current version of a file, the backup's is kept as an old one."""
    for record in records:
        place = _place(record)
        if "file" in record:
            record["file"] = place[1]
        yield _split(record) | {"current": record.get("current") and place not in held}


def _split(record: Row) -> Row:
    vectors = [record.pop(name) for name in archive.VECTORS if name in record]
    return {"record": record, "vector": vectors[0] if vectors else None}


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    batch: list[Row] = []
    size = 0
    for row in rows:
        batch.append(row)
        size += len(row["record"].get("text", ""))
        if len(batch) == ROWS_AT_ONCE or size >= CHARACTERS_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _shown(rows: Iterable[Row], member: str, manifest: Manifest) -> Iterable[Row]:
    total = manifest.counts.get(member)
    return Bar(rows, f"Restoring {member}", total)
