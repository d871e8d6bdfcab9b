"""Uploaded files, byte for byte. They lie in Neo4j, where every server and backup reaches them."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from time import time_ns
from typing import TypeVar

from moot_graph.errors import MootError
from moot_graph.storage import lease
from moot_graph.storage.store import Row, Store

T = TypeVar("T")
PLACE = "upload:"  # stands for the folder in an uploaded document's `file`
CHUNK_BYTES = 2**20
CHUNKS_AT_ONCE = 16


@dataclass(frozen=True)
class Original:
    id: str
    name: str
    size: int
    is_list: bool  # of other files' publishers and dates
    made: int


def home_folder(collection: str) -> str:
    """Where a home that was written before migration 008 has the collection's uploads."""
    return f"uploads/{hashlib.sha256(collection.encode()).hexdigest()[:16]}"


def placed(collection: str, file: str) -> str:
    """A document's `file`, less the home that it was uploaded to."""
    _, found, name = file.rpartition(f"/{home_folder(collection)}/")
    return f"{PLACE}/{name}" if found else file


def name_of(file: str | None) -> str | None:
    """The upload that a document's `file` is, if it is one."""
    place, _, name = (file or "").partition("/")
    return name if place == PLACE else None


@asynccontextmanager
async def locked(store: Store, collection: str) -> AsyncIterator[None]:
    """Waits until no other server or command is changing the collection's uploads."""
    async with lease.held(store, "originals", collection=collection):
        folder = f"/{home_folder(collection)}/"
        await store.write(
            "originals/rename_files", collection=collection, folder=folder, place=PLACE
        )
        yield


async def listed(store: Store, collection: str) -> list[Original]:
    return [Original(**row) for row in await store.read("originals/listed", collection=collection)]


async def keep(store: Store, collection: str, files: Mapping[Path, bool]) -> None:
    """Each file with whether it is a list. All of them are kept, or none."""
    # Later than any before it, whatever this server's clock says.
    made = max([time_ns() // 10**6, *(one.made + 1 for one in await listed(store, collection))])
    new = {
        path: await asyncio.to_thread(_described, collection, path, is_list, made)
        for path, is_list in files.items()
    }
    await add_chunks(
        store, (c for path, one in new.items() for c in _chunks(collection, one, path))
    )
    await add(store, collection, list(new.values()))


async def add_chunks(store: Store, chunks: Iterable[Row]) -> None:
    ready = _batched(chunks)
    while rows := await asyncio.to_thread(next, ready, None):
        await store.write("originals/add_chunks", rows=rows)


async def add(store: Store, collection: str, files: Sequence[Original]) -> None:
    """Files whose chunks are in."""
    described = [asdict(one) | {"collection": collection} for one in files]
    await store.write("originals/add", collection=collection, rows=described)
    await _sweep(store, collection)


async def lay_out(store: Store, files: Mapping[Path, Original]) -> None:
    """Writes each original to its path."""
    for path in files:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"")
    wanted = ((key, path) for path, one in files.items() for key in _chunk_ids(one))
    for batch in map(dict, _batched(wanted)):
        rows = await store.read("originals/read_chunks", ids=list(batch))
        found = {row["id"]: row["data"] for row in rows}
        for key, path in batch.items():
            if key not in found:
                raise MootError(f"The stored copy of {path.name} is damaged. Upload it again.")
            with path.open("ab") as file:
                file.write(found[key])


async def drop(store: Store, collection: str, names: Sequence[str] | None = None) -> None:
    """Those of these names, or else all."""
    await store.write("originals/drop", collection=collection, names=names)
    await _sweep(store, collection)


async def _sweep(store: Store, collection: str) -> None:
    await store.repeat("originals/sweep", CHUNKS_AT_ONCE, collection=collection)


def _described(collection: str, path: Path, is_list: bool, made: int) -> Original:
    with path.open("rb") as file:
        start = f"{collection}\0{path.name}\0".encode()
        digest = hashlib.file_digest(file, lambda: hashlib.sha256(start)).hexdigest()
    return Original(digest[:32], path.name, path.stat().st_size, is_list, made)


def _chunk_ids(original: Original) -> Iterator[str]:
    return (f"{original.id}:{start}" for start in range(0, original.size, CHUNK_BYTES))


def _chunks(collection: str, original: Original, path: Path) -> Iterator[Row]:
    with path.open("rb") as file:
        for key in _chunk_ids(original):
            data = file.read(CHUNK_BYTES)
            yield {"id": key, "original": original.id, "collection": collection, "data": data}


def _batched(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, CHUNKS_AT_ONCE)):
        yield batch
