"""A file's bytes as text."""

from pathlib import Path

import charset_normalizer

from moot_graph.errors import BadInput, one_line

MAX_FILE_BYTES = 20_000_000


class Unreadable(BadInput):
    """One file cannot be used. The message follows the file's name."""


def read_text(path: Path, encoding: str | None = None) -> str:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise Unreadable(f"it is over the limit of {MAX_FILE_BYTES // 10**6} MB. Split it")
        data = path.read_bytes()
    except OSError as error:
        raise Unreadable(f"it cannot be opened: {one_line(error.strerror)}") from error
    match = charset_normalizer.from_bytes(
        data, cp_isolation=[encoding] if encoding else None
    ).best()
    if match is None:
        raise Unreadable("it is not text in a known encoding. Save it as UTF-8")
    return str(match).replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
