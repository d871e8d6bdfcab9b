"""A file that is to be read, wherever it lies: on disk, in a ZIP or behind a URL."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from moot_knowledge import readers
from moot_knowledge.readers.file_text import Unreadable, read_bytes

ZIP = ".zip"
SUFFIXES = frozenset((*readers.MODULES, ZIP))
NOT_READ = f"its format is not read. moot reads {readers.FORMATS} files, and a ZIP of them"
HIDDEN = (".", "~$")
HEAD_BYTES = 4096
# What a corpus is tested with. As evidence, each claim would prove itself.
QUESTIONS = re.compile(r"(claims|queries)(?![a-z]).*\.(jsonl|ndjson)", re.IGNORECASE)


class Unreachable(Unreadable):
    """The fault may pass, so what is stored of the file stays."""


class Loaded(NamedTuple):
    data: bytes
    suffix: str
    charset: str | None = None
    path: Path | None = None  # of a ZIP, which is not taken into memory


@dataclass(frozen=True)
class File:
    name: str  # its path in the collection
    place: str  # the file or URL that holds it

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.casefold()

    @property
    def url(self) -> str | None:
        return None

    def read(self) -> bytes:
        raise NotImplementedError

    def head(self) -> bytes:
        """Enough of its start to tell its kind, where that is cheap to get."""
        return b""

    def load(self) -> Loaded:
        if self.suffix not in SUFFIXES:
            raise Unreadable(NOT_READ)
        if QUESTIONS.fullmatch(PurePosixPath(self.name).name):
            raise Unreadable(
                "by its name it lists claims, not documents. Rename it to have it read"
            )
        return Loaded(self.read(), self.suffix)


@dataclass(frozen=True)
class OnDisk(File):
    path: Path
    named: bool = False  # the user gave this file, not its folder

    def read(self) -> bytes:
        return read_bytes(self._ordinary())

    def head(self) -> bytes:
        with suppress(OSError, Unreadable), self._ordinary().open("rb") as file:
            return file.read(HEAD_BYTES)
        return b""

    def load(self) -> Loaded:
        if os.path.isdir(self.path):  # noqa: PTH112  (Path.is_dir raises where access is denied)
            raise Unreadable(
                "it is a folder that is closed or only linked to. Ingest it by its name"
            )
        if self.suffix == ZIP:
            return Loaded(b"", ZIP, path=self._ordinary())
        if self.named and self.suffix in SUFFIXES:
            return Loaded(self.read(), self.suffix)
        return super().load()

    def _ordinary(self) -> Path:
        if not os.path.isfile(self.path):  # noqa: PTH113
            raise Unreadable("it cannot be opened: it is a broken link, or not an ordinary file")
        return self.path


@dataclass(frozen=True)
class Intake:
    """What one ingestion is given."""

    root: str  # every file's place is this, or lies under it
    files: Sequence[File]
    lists: Sequence[File] = ()  # of titles, publishers and dates. The first that knows a file wins
    folder: Path | None = None  # where the names start, if its surroundings count
    whole: bool = False  # `files` is all that the folder holds


def storable(path: Path) -> str:
    # Under a C locale a name's bytes arrive as surrogates, which cannot be stored.
    return os.fsencode(path.as_posix()).decode(errors="replace")
