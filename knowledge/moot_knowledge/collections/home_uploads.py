"""The migration of a home's `uploads/` folder into the database."""

import shutil
from contextlib import suppress
from pathlib import Path

from moot_graph.storage import originals
from moot_graph.storage.store import Store
from moot_knowledge.collections import catalogue
from moot_knowledge.ingestion import sources_csv


async def take_in(store: Store, home: Path) -> None:
    """A folder goes once its files are stored. One of no collection here is left alone."""
    if not (home / "uploads").is_dir():
        return
    for name in (one.name for one in await catalogue.listed(store)):
        if (folder := home / originals.home_folder(name)).is_dir():
            async with originals.locked(store, name):
                held = {one.name for one in await originals.listed(store, name)}
                files = (f for f in folder.glob("*") if f.is_file() and f.name not in held)
                await originals.keep(store, name, {f: f.name == sources_csv.NAME for f in files})
                shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        (home / "uploads").rmdir()
