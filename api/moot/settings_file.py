"""Which `moot.toml` is obeyed.

The home's is the user's own. The working directory's may have come with a download, so it
sets only what is harmless until the user has trusted it.
"""

import hashlib
import logging
import os
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

import platformdirs

from moot_graph.errors import BadInput, one_line
from moot_knowledge.readers.file_text import Unreadable, read_text

logger = logging.getLogger("moot")
FILE = "moot.toml"
Table = dict[str, Any]

# Bounded choices of how much work is done. Not filters, which would choose the evidence, nor
# budgets and prices, which would lift the user's cap or misstate a cost.
HARMLESS = ("depth", "merge_seconds")
HARMLESS_RULES = ("depth", "rounds", "revisions", "shortlist", "challenge_limit")
PATHS = ("home", "cache", "model_file", "prompts", "personas")


@dataclass(frozen=True)
class SettingsFile:
    path: Path
    text: str

    @classmethod
    def of(cls, folder: Path) -> Self | None:
        path = _place(folder)
        if not os.path.isfile(path):  # noqa: PTH113  (Path.is_file raises where access is denied)
            return None
        try:
            return cls(path, read_text(path))
        except Unreadable as error:
            raise BadInput(f"{path}: {one_line(error)}. Correct the file.") from error

    def table(self) -> Table:
        try:
            return {key.lower(): value for key, value in tomllib.loads(self.text).items()}
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise BadInput(f"{self.path}: {one_line(error)}. Correct the file.") from error

    def trust(self) -> None:
        record = _record(self.path)
        record.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        record.write_text(_digest(self.text.encode()))

    def is_trusted(self) -> bool:
        if not os.path.isfile(record := _record(self.path)):  # noqa: PTH113
            return False
        # The user relies on this file. To go on without it could send their work elsewhere.
        if record.read_text() != _digest(self.text.encode()):
            raise BadInput(
                f"{self.path} has changed since you trusted it. "
                "Read it, then run `moot trust` or `moot trust --revoke` in its folder."
            )
        return True


def revoke(folder: Path) -> Path:
    """Gives the path that is no longer trusted, even if its file is gone."""
    _record(path := _place(folder)).unlink(missing_ok=True)
    return path


def tables(home: Path, known: Collection[str]) -> list[Table]:
    """What the files set, the weakest first. `known` names every setting."""
    here = SettingsFile.of(Path.cwd())
    if here and (here.path == _place(home) or here.is_trusted()):
        return [here.table()]
    own = SettingsFile.of(home)
    return [_from_its_folder(own) if own else {}, _harmless(here, known) if here else {}]


def _harmless(file: SettingsFile, known: Collection[str]) -> Table:
    kept, left = dict[str, Any](), list[str]()
    for name, value in file.table().items():
        if name not in known:
            raise BadInput(
                f"Setting {one_line(name)}: there is no such setting. Correct {file.path}."
            )
        if name in HARMLESS:
            kept[name] = value
        elif name == "rules" and isinstance(value, dict):
            kept[name] = {rule: value[rule] for rule in value if rule in HARMLESS_RULES}
            left += [f"rules.{rule}" for rule in value if rule not in HARMLESS_RULES]
        else:
            left.append(name)
    if left:
        _tell(file.path, one_line(", ".join(left), 1000))
    return kept


@cache  # once, though a command may load its settings several times
def _tell(path: Path, names: str) -> None:
    logger.warning(
        "%s is not trusted, so moot ignores these of its settings: %s. They could start programs, "
        "send your documents away or steer a verdict. Read the file, then run `moot trust` in "
        "its folder.",
        path,
        names,
    )


def _from_its_folder(file: SettingsFile) -> Table:
    """Or `python server.py` in the home's file would run a downloaded folder's script."""

    def placed(path: Any) -> Any:
        return file.path.parent / Path(path).expanduser() if isinstance(path, str) else path

    table = file.table()
    table |= {name: placed(table[name]) for name in PATHS if name in table}
    if isinstance(adapters := table.get("adapters"), dict):
        table["adapters"] = {role: placed(path) for role, path in adapters.items()}
    for server in table["mcp"].values() if isinstance(table.get("mcp"), dict) else ():
        if isinstance(server, dict):
            server["cwd"] = placed(server.get("cwd", "."))
    return table


def _place(folder: Path) -> Path:
    # The file's own link is not followed: a link to a trusted file would run this folder's scripts.
    return folder.resolve() / FILE


def _record(path: Path) -> Path:
    """Outside the home, which a relative MOOT_HOME would put in the folder's own hands."""
    return platformdirs.user_config_path("moot", False) / "trusted" / _digest(os.fsencode(path))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
