"""Finds a folder's files, and the lists that describe them."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from moot_graph.errors import BadInput
from moot_knowledge import readers
from moot_knowledge.ingestion import bibliographies, lists
from moot_knowledge.ingestion.files import HIDDEN, SUFFIXES, File, Intake, OnDisk, storable

MAX_FILES = 100_000


def intake(path: Path, place: str | None = None, earlier: Sequence[Path] = ()) -> Intake:
    """The file or folder at `path`.

    `place` stands for a temporary folder in what is stored. Such a folder has no lists beside it,
    but `earlier` ones, the newest first, speak as if they lay in it.
    """
    root = path.resolve()
    found = find(root)
    if not root.is_dir():
        return among(root.parent, found, storable(root))
    own, files = lists.apart([_file(root, file, place) for file in found])
    older = [OnDisk(f"{lists.EARLIER}{file.name}", file.name, file) for file in earlier]
    if place:
        return Intake(place, files, [*own, *older], whole=True)
    return Intake(storable(root), files, [*own, *lists_in(root.parent, root)], root, whole=True)


def among(folder: Path, paths: Sequence[Path], root: str) -> Intake:
    """Only these files of `folder`, with the lists in the folders above them."""
    above = {place for path in paths for place in path.parents if place.is_relative_to(folder)}
    nearest_first = sorted({*above, folder.parent}, reverse=True)
    known = [found for place in nearest_first for found in lists_in(place, folder)]
    return Intake(root, [_file(folder, path, named=True) for path in paths], known, folder)


def find(path: Path) -> list[Path]:
    """The files at or under `path`, less hidden ones."""
    if not path.exists():
        raise BadInput(f"{path} does not exist. Name a folder of documents, one file or a URL.")
    if not path.is_dir():
        if bibliographies.is_one(_file(path.parent, path)):
            raise BadInput(
                f"{path} lists references, and is no document. Put it in the folder of the "
                "documents that it describes, and name that folder."
            )
        return [path]
    found: list[Path] = []
    # A folder that is closed or only linked to is listed too, so that it gets its cause.
    closed: list[OSError] = []
    for folder, subfolders, names in os.walk(path, onerror=closed.append):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        links = [name for name in subfolders if Path(folder, name).is_symlink()]
        found += [Path(folder, name) for name in names + links if not name.startswith(HIDDEN)]
        if len(found) > MAX_FILES:
            raise BadInput(f"{path} holds over {MAX_FILES:,} files. Name a smaller folder.")
    found += [Path(error.filename) for error in closed]
    if not any(file.suffix.casefold() in SUFFIXES and not lists.is_list(file) for file in found):
        raise BadInput(f"{path} holds no documents. moot reads {readers.FORMATS} files.")
    return sorted(found)


def lists_in(place: Path, folder: Path) -> list[File]:
    """The lists directly in `place`, named as seen from `folder`."""
    with suppress(OSError):  # the folder above need not be open to the user
        shown = (path for path in sorted(place.iterdir()) if not path.name.startswith(HIDDEN))
        return [_file(folder, path) for path in shown if lists.is_list(path)]
    return []


def _file(folder: Path, path: Path, place: str | None = None, named: bool = False) -> File:
    inside = path.is_relative_to(folder)
    name = storable(path.relative_to(folder) if inside else Path(lists.ABOVE, path.name))
    return OnDisk(name, f"{place}/{name}" if place else storable(path), path, named)
