"""Which file a row of a `sources.csv` describes. A row that could mean two files means neither."""

import os
import posixpath
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from moot_knowledge.ingestion.files import HIDDEN, File
from moot_knowledge.ingestion.metadata import name_key
from moot_knowledge.ingestion.sources_csv import Row


class Names:
    """Finds files by their whole name or by the end of it."""

    def __init__(self, files: Sequence[File]) -> None:
        self._whole = {name_key(file.name): file.name for file in files}
        # A ZIP's members share their place, so it names none of them.
        own = (file for file in files if file.place.endswith(file.name))
        self._whole |= {name_key(file.place): file.name for file in own}
        self._ends: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for file in files:
            key = name_key(file.name)
            self._ends[posixpath.basename(key)].append((key, file.name))

    def at(self, path: str) -> str | None:
        return self._whole.get(name_key(path))

    def ending(self, path: str, under: str = "") -> list[str]:
        end, start = name_key(path), f"{name_key(under)}/" if under else ""
        return [
            name
            for key, name in self._ends.get(posixpath.basename(end), ())
            if f"/{key}".endswith(f"/{end}") and key.startswith(start)
        ]


class Matched:
    def __init__(self) -> None:
        self.rows: dict[str, Row] = {}  # by the name of their file
        self.lost: list[str] = []
        self.unclear: list[str] = []


def below(rows: Sequence[Row], place: str, names: Names, folder: Path | None) -> Matched:
    """For a table in the subfolder `place`. A row may leave out the folders in between."""
    found = Matched()
    whole: dict[str, Row] = {}
    for row in rows:
        path = row.path
        if name := names.at(posixpath.join(place, path)):
            whole[name] = row
        elif not (folder and os.path.lexists(folder / place / path)):
            match names.ending(path, place):
                case [name]:
                    found.rows[name] = row
                case several:
                    (found.unclear if several else found.lost).append(path)
    found.rows |= whole
    return found


def beside(rows: Sequence[Row], names: Names, folder: Path) -> Matched:
    """For a table in the folder above, which may be about other files of the same names.

    A row may leave out the name of `folder` only if no file of that name lies beside the table or
    in a neighbouring folder, and most of the table's rows name files in those folders.
    """
    found = Matched()
    whole: dict[str, Row] = {}
    neighbours = _neighbours(folder)
    known = Counter[bool]()
    for row in rows:
        path = row.path
        first, _, rest = posixpath.normpath(path).partition("/")
        inside = rest if name_key(first) == name_key(folder.name) else None
        if name := names.at(inside or path) if inside or not first else None:
            whole[name] = row
            known[True] += 1
        elif inside and not os.path.lexists(folder.parent / path):
            found.lost.append(path)
        elif not os.path.lexists(folder.parent / path):
            others = any(os.path.lexists(other / path) for other in neighbours[name_key(first)])
            here = (name := names.at(path)) or os.path.lexists(folder / path)
            known[bool(here or others)] += 1
            if name and others:
                found.unclear.append(path)
            elif name:
                found.rows[name] = row
            elif not here and not others:
                found.lost.append(path)
    if known[True] <= known[False]:
        found.unclear += [row.path for row in found.rows.values()]
        found.rows.clear()
    found.rows |= whole
    if not found.rows:  # it is about another folder
        found.lost.clear()
    return found


def _neighbours(folder: Path) -> dict[str, list[Path]]:
    """The folders beside `folder`, by the names of what they hold."""
    holders = defaultdict(list)
    for other in folder.parent.iterdir():
        if other != folder and not other.name.startswith(HIDDEN):
            with suppress(OSError):  # it is a file, or closed
                for held in other.iterdir():
                    holders[name_key(held.name)].append(other)
    return holders
