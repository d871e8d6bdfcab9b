"""Files that arrive without a folder. Their originals are kept, to be read again."""

import asyncio
import re
import shutil
import tempfile
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from moot_graph.errors import BadInput, Conflict, one_line
from moot_graph.storage import originals
from moot_graph.storage.originals import Original
from moot_graph.storage.store import Store
from moot_knowledge import readers
from moot_knowledge.ingestion import lists, sources_csv
from moot_knowledge.ingestion.changes import Ingested
from moot_knowledge.ingestion.files import SUFFIXES
from moot_knowledge.ingestion.ingest import ingest
from moot_knowledge.models.embeddings import Embedder

# No slash or colon, since a collection that is named by a path follows that folder.
NAME = r"^\w[\w .,()-]{0,99}$"
MAX_NAME_BYTES = 240
UNFIT = re.compile(r'^[.\s]|^~\$|[\x00-\x1f\x7f\ud800-\udfff/\\:*?"<>|]')


@dataclass(frozen=True)
class Uploads:
    """One collection's. They are read from a temporary folder, as any folder is."""

    store: Store
    embedder: Embedder
    collection: str
    encoding: str | None

    async def add(self, files: Mapping[str, BinaryIO], new: bool = False) -> Ingested:
        """A file replaces the one of its name only once it has been read."""
        store, collection = self.store, self.collection
        if not re.fullmatch(NAME, collection):
            raise BadInput("A collection for uploads needs a plain name, such as Reports 2026.")
        with tempfile.TemporaryDirectory(prefix="moot-") as temporary:
            folder = Path(temporary, "files")
            given = await asyncio.to_thread(_receive, folder, files, self.encoding)
            async with originals.locked(store, collection):
                existed = bool(await store.read("documents/collection", collection=collection))
                if new and existed:
                    raise Conflict(
                        f"There is already a collection named {collection}. "
                        "Give another name, or choose that one to add to it."
                    )
                report = await self._read(folder, given)
                if good := {f: kind for f, kind in given.items() if f.name not in report.skipped}:
                    await originals.keep(store, collection, good)
                elif not existed:
                    await store.write("documents/drop_collection", collection=collection)
                return report

    async def reread(self) -> Ingested:
        """Reads every stored original, as ingesting a folder again does."""
        with tempfile.TemporaryDirectory(prefix="moot-") as temporary:
            async with originals.locked(self.store, self.collection):
                stored = await originals.listed(self.store, self.collection)
                if all(one.is_list for one in stored):
                    return Ingested(self.collection)
                folder = Path(temporary, "files")
                await self._lay_out(folder, stored)
                return await self._ingest(folder, stored)

    async def _read(self, folder: Path, given: Mapping[Path, bool]) -> Ingested:
        stored = await originals.listed(self.store, self.collection)
        if not any(given.values()):
            return await self._ingest(folder, stored)
        # A new list may speak of any stored file.
        await self._lay_out(folder, (one for one in stored if folder / one.name not in given))
        others = [path for path in folder.iterdir() if not given.get(path)]
        if not any(map(_is_document, others)):
            return await self._wait_for_files(others)
        report = await self._ingest(folder, stored)
        # Also of one that stays because its replacement could not be read.
        staying = [o for o in stored if folder / o.name in given and o.name in report.skipped]
        if staying:
            await self._lay_out(folder, staying)
            report.added += (await self._ingest(folder, stored)).added
        return report

    async def _lay_out(self, folder: Path, stored: Iterable[Original]) -> None:
        await originals.lay_out(self.store, {folder / o.name: o for o in stored if not o.is_list})

    async def _ingest(self, folder: Path, stored: Iterable[Original]) -> Ingested:
        newest = sorted(stored, key=lambda o: (-o.made, o.name != sources_csv.NAME, o.name))
        earlier = {folder.with_name(o.id) / o.name: o for o in newest if o.is_list}
        await originals.lay_out(self.store, earlier)
        return await ingest(
            *(self.store, self.embedder, folder, self.collection, self.encoding),
            prune=False,
            place=originals.PLACE,
            earlier=list(earlier),
        )

    async def _wait_for_files(self, others: Iterable[Path]) -> Ingested:
        model = {"model": self.embedder.model, "backend": self.embedder.backend}
        await self.store.write("documents/open_collection", collection=self.collection, **model)
        waiting = "The list is kept, and applies to the files that you upload next."
        skipped = {path.name: "its format is not read" for path in others}
        return Ingested(self.collection, skipped=skipped, warnings=[waiting])


def _is_document(path: Path) -> bool:
    return path.suffix.casefold() in SUFFIXES


def _receive(folder: Path, files: Mapping[str, BinaryIO], encoding: str | None) -> dict[Path, bool]:
    """Writes the files into `folder`, and gives each with whether it is a list."""
    folder.mkdir()
    given = {}
    for name, data in files.items():
        with (path := folder / fit(name)).open("wb") as file:
            shutil.copyfileobj(data, file)
        given[path] = lists.is_list(path)
        if given[path]:
            lists.check(path, encoding)
    if not any(kind or _is_document(path) for path, kind in given.items()):
        raise BadInput(f"None of these is a document. moot reads {readers.FORMATS} files.")
    return given


def fit(name: str) -> str:
    """The name under which a file is stored and reported."""
    if not name or UNFIT.search(name) or len(name.encode()) > MAX_NAME_BYTES:
        raise BadInput(
            f"{one_line(ascii(name), 80)} is not a plain file name. Give one without a folder."
        )
    # One table for the folder, however its name is spelt.
    return (
        sources_csv.NAME
        if name.casefold() == sources_csv.NAME
        else unicodedata.normalize("NFC", name)
    )
