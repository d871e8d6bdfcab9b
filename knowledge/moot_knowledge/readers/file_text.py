"""A file's bytes as text."""

import re
from pathlib import Path

import charset_normalizer

from moot_graph.errors import BadInput, one_line

MAX_FILE_BYTES = 100_000_000
MOST_MESS = 0.8  # emoji or mixed scripts exceed the default of 0.2; binary files start near 1.5
# Colour codes, control characters, and halves of surrogate pairs, which cannot be stored.
NOT_TEXT = re.compile("\x1b\\[[0-9;]*m|[\0-\x08\x0e-\x1f\ud800-\udfff\ufeff\ufffe\uffff]")


class Unreadable(BadInput):
    """One file cannot be used. The message follows the file's name."""


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise Unreadable(f"it is too large: over {MAX_FILE_BYTES // 10**6} MB. Split it")
        return path.read_bytes()
    except OSError as error:
        raise Unreadable(f"it cannot be opened: {one_line(error.strerror)}") from error


def read_text(path: Path, encoding: str | None = None) -> str:
    return decode(read_bytes(path), encoding)


def decode(data: bytes, encoding: str | None = None) -> str:
    matches = charset_normalizer.from_bytes(
        data, threshold=MOST_MESS, cp_isolation=[encoding] if encoding else None
    )
    # The library may rank an old code page over a short text's valid UTF-8, which is never chance.
    match = min(matches, key=lambda one: "utf_8" not in one.could_be_from_charset, default=None)
    if match is None:
        raise Unreadable("it is not text in a known encoding. Save it as UTF-8")
    return clean(str(match))


def clean(text: str) -> str:
    return NOT_TEXT.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
