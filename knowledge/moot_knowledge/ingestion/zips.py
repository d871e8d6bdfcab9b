"""The members of a ZIP, as files. Nothing is unpacked to disk, so a name is only a label."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from zipfile import ZipFile, ZipInfo

from moot_graph.errors import one_line
from moot_knowledge.ingestion.files import HEAD_BYTES, HIDDEN, File, Loaded
from moot_knowledge.readers.file_text import MAX_FILE_BYTES, Unreadable, clean

MAX_UNPACKED_BYTES = 2_000_000_000
MAX_MEMBERS = 10_000
MAX_DEPTH = 3
MAX_NAME_CHARACTERS = 1000
ENCRYPTED, UTF_8 = 0x1, 0x800


@dataclass
class Spent:
    """One ZIP and those inside it share the limits."""

    size: int = 0
    members: int = 0
    depth: int = 0


@dataclass(frozen=True)
class Member(File):
    archive: ZipFile
    info: ZipInfo
    holder: File

    @property
    def url(self) -> str | None:
        return self.holder.url

    def read(self) -> bytes:
        if self.info.file_size > MAX_FILE_BYTES:
            raise Unreadable(f"it is too large: over {MAX_FILE_BYTES // 10**6} MB. Split it")
        # One byte more, so that the end is reached and its checksum is checked.
        return self._unpacked(self.info.file_size + 1)

    def head(self) -> bytes:
        with suppress(Unreadable):
            return self._unpacked(HEAD_BYTES)
        return b""

    def _unpacked(self, size: int) -> bytes:
        if self.info.flag_bits & ENCRYPTED:
            raise Unreadable("it is encrypted. Unpack the ZIP, and name the folder")
        with _faults(), self.archive.open(self.info) as member:
            return member.read(size)


@contextmanager
def members(file: File, loaded: Loaded, spent: Spent) -> Iterator[list[File]]:
    if spent.depth == MAX_DEPTH:
        raise Unreadable(f"it lies inside {MAX_DEPTH} other ZIPs. Unpack it")
    with _faults():
        archive = ZipFile(loaded.path or io.BytesIO(loaded.data))
    with archive:
        named = [(name, info) for info in archive.infolist() if (name := _name(info))]
        # The sizes can be trusted: no more is unpacked than a member declares.
        size = spent.size + sum(info.file_size for _, info in named)
        if spent.members + len(named) > MAX_MEMBERS:
            raise Unreadable(f"it holds over {MAX_MEMBERS:,} files. Unpack it, and name the folder")
        if size > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // 10**9
            raise Unreadable(f"it is over {limit} GB when unpacked. Unpack it, and name the folder")
        spent.size, spent.members, spent.depth = size, spent.members + len(named), spent.depth + 1
        try:
            # As when it is unpacked, the last of two members with one name counts.
            latest = sorted(dict(named).items())
            yield [Member(f"{file.name}/{n}", file.place, archive, i, file) for n, i in latest]
        finally:
            spent.depth -= 1


def _name(info: ZipInfo) -> str | None:
    """None for a folder, or for a file that the system which packed it hides."""
    name = info.filename
    if not info.flag_bits & UTF_8:  # macOS writes UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    name = clean(name).replace("\\", "/")
    parts = [part for part in name.split("/") if part not in ("", ".", "..")]
    if name.endswith("/") or any(part.startswith((*HIDDEN, "__MACOSX")) for part in parts):
        return None
    return "/".join(parts)[-MAX_NAME_CHARACTERS:]


@contextmanager
def _faults() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # each method of compression has errors of its own
        raise Unreadable(f"it cannot be unpacked ({one_line(error, 100)})") from error
