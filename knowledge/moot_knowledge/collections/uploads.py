"""Files that arrive without a folder. Each collection keeps its own, to read them again."""

import hashlib
import re
import shutil
import tempfile
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO

from moot_graph.errors import BadInput, one_line
from moot_knowledge import readers
from moot_knowledge.ingestion import sources_csv

# No slash or colon, since a collection that is named by a path follows that folder.
NAME = r"^\w[\w .,()-]{0,99}$"
MAX_NAME_BYTES = 240
UNFIT = re.compile(r'^[.\s]|^~\$|[\x00-\x1f\x7f\ud800-\udfff/\\:*?"<>|]')


def folder(home: Path, collection: str) -> Path:
    return home / "uploads" / hashlib.sha256(collection.encode()).hexdigest()[:16]


def of_objections(collection: str) -> str:
    """Their documents are kept apart, so that one which fails reaches no other debate."""
    return f"objections-{hashlib.sha256(collection.encode()).hexdigest()[:8]}"


def keep(
    home: Path, collection: str, files: Mapping[str, BinaryIO], encoding: str | None
) -> tuple[Path, list[str]]:
    """The folder, and the names that the files have in it. A refusal leaves it as it was."""
    if not re.fullmatch(NAME, collection):
        raise BadInput("A collection for uploads needs a plain name, such as Reports 2026.")
    named = {_fit(name): data for name, data in files.items()}
    if not any(Path(name).suffix.casefold() in readers.MODULES for name in named):
        raise BadInput(f"None of these is a document. moot reads {readers.FORMATS} files.")
    target = folder(home, collection)
    target.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as draft:
        for name, data in named.items():
            with Path(draft, name).open("wb") as file:
                shutil.copyfileobj(data, file)
        try:
            sources_csv.Sources(Path(draft), [], encoding)
        except BadInput as error:
            raise BadInput(
                str(error).replace(str(Path(draft, sources_csv.NAME)), sources_csv.NAME)
            ) from error
        for name in named:
            Path(draft, name).replace(target / name)
    return target, list(named)


def _fit(name: str) -> str:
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
