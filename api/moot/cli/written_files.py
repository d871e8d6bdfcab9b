"""Writes a command's files, but over none that holds the user's own work."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from typer import Option

from moot_graph.errors import BadInput

Replace = Annotated[bool, Option("--replace", help="Also over a file that is not as moot left it.")]


def write_files(files: Mapping[Path, bytes], replace: bool) -> None:
    """All or none. moot's own earlier output is replaced, so that a script can be run again."""
    from moot.settings import Settings

    cache = Settings.load().cache
    notes = {path: cache / "written" / _digest(os.fsencode(path.resolve())) for path in files}
    for path, data in () if replace else files.items():
        held = path.read_bytes() if path.is_file() else b""
        ours = notes[path].is_file() and notes[path].read_text() == _digest(held)
        if not ours and held not in (b"", data):
            raise BadInput(
                f"{path} exists, and is not as moot left it. Name another, or add --replace."
            )
    for path, data in files.items():
        for target, content in ((path, data), (notes[path], _digest(data).encode())):
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
