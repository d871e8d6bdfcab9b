"""The fictional examples that are installed with moot."""

import shutil
from importlib.metadata import files
from pathlib import Path

from moot_graph.errors import BadInput

SHARED = "share/moot/examples/"  # where pyproject.toml puts them


def copy(folder: Path) -> list[str]:
    """Gives the names of what is now in `folder`."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BadInput(f"{folder} is in use. Name a new or empty folder.")
    for file in files("moot") or ():
        if (name := file.as_posix().partition(SHARED)[2]) and file.suffix != ".pyc":
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(str(file.locate()), folder / name)
    return sorted(path.name for path in folder.iterdir())
