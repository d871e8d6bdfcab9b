"""The backup file: a zip with a manifest, and a JSON Lines member for each kind of record."""

import base64
import json
import zipfile
import zlib
from collections.abc import AsyncIterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

import numpy as np
from neo4j.time import DateTime
from pydantic import BaseModel

from moot_cypher import names
from moot_graph.errors import BadInput, one_line
from moot_graph.moves import FORMAT
from moot_graph.storage.hash_chain import Newer
from moot_graph.storage.store import Row

LAYOUT = 1
MANIFEST = "manifest.json"
LATER = ("feedback", "originals", "chunks")  # which the earliest backups lack
MEMBERS = ("debates", "collections", "retractions", "documents", "sentences", *LATER)
VECTORS = ("embedding", "title_embedding")
MAX_LINE_BYTES = 256 * 2**20


class Manifest(BaseModel, frozen=True):
    layout: int = LAYOUT
    format: int = FORMAT
    migrations: list[str]
    made: datetime
    counts: dict[str, int]


async def write(archive: zipfile.ZipFile, member: str, rows: AsyncIterable[Row]) -> int:
    count = 0
    with archive.open(f"{member}.jsonl", "w", force_zip64=True) as file:
        async for row in rows:
            packed = {name: np.array(row[name], "<f4") for name in VECTORS if row.get(name)}
            file.write(json.dumps(row | packed, default=_encode).encode() + b"\n")
            count += 1
    return count


def read(archive: zipfile.ZipFile, member: str) -> Iterator[Row]:
    if member in LATER and f"{member}.jsonl" not in archive.namelist():
        return  # written before there was any; otherwise the manifest's count shows the loss
    with archive.open(f"{member}.jsonl") as file:
        while line := file.readline(MAX_LINE_BYTES):
            yield json.loads(line, object_hook=_decode)


@contextmanager
def opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    if not path.is_file():
        raise BadInput(f"{path} is not a file. Name one that `moot backup` wrote.")
    with damage(path):
        archive = zipfile.ZipFile(path)
    with archive:
        with damage(path), archive.open(MANIFEST) as file:
            said = json.loads(file.read(MAX_LINE_BYTES))
            unknown = set(said["migrations"]) - set(names("migrations"))
            if said["layout"] > LAYOUT or said["format"] > FORMAT or unknown:
                raise Newer(f"{path} was written by a newer moot. Upgrade to restore it.")
            manifest = Manifest.model_validate(said)
        yield archive, manifest


@contextmanager
def damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, LookupError, TypeError) as error:
        raise BadInput(
            f"{path} is damaged, or is no moot backup: {one_line(error, 100)}. Nothing was changed."
        ) from error


def _encode(value: object) -> Row:
    match value:
        case np.ndarray():
            return {"$floats": base64.b64encode(value.tobytes()).decode()}
        case bytes() | bytearray():
            return {"$bytes": base64.b64encode(value).decode()}
        case DateTime():
            return {"$time": value.iso_format()}
    raise TypeError(f"A backup cannot hold {type(value).__name__}")


def _decode(value: Row) -> Any:
    match value:
        case {"$floats": packed}:
            return np.frombuffer(base64.b64decode(packed), "<f4").tolist()
        case {"$bytes": packed}:
            return base64.b64decode(packed)
        case {"$time": text}:
            return DateTime.from_iso_format(text)
    return value
