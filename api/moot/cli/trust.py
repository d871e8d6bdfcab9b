"""`moot trust`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from moot.cli.common import Json
from moot.cli.output import print_json, progress
from moot_graph.errors import BadInput
from moot_orchestrator.report.plain_text import plain


def trust(
    folder: Annotated[Path, Argument(metavar="[FOLDER]", help="By default, this one.")] = Path(),
    revoke: Annotated[bool, Option("--revoke", help="Take the trust back.")] = False,
    as_json: Json = False,
) -> None:
    """Obey all of a folder's moot.toml, until it changes. Read it first: it can start programs."""
    from moot import settings_file

    folder = folder.parent if folder.name == settings_file.FILE else folder
    if revoke:
        path = settings_file.revoke(folder)
        said = f"{path} is not trusted now."
    elif file := settings_file.SettingsFile.of(folder):
        path, names = file.path, ", ".join(file.table()) or "nothing"
        file.trust()
        said = f"Trusted {path} until it changes. It sets {names}."
    else:
        raise BadInput(f"There is no {settings_file.FILE} in {folder.resolve()}. Name its folder.")
    if as_json:
        print_json({"path": str(path), "trusted": not revoke})
    else:
        progress.print(plain(said))
