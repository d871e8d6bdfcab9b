"""`moot serve`, `worker`, `mcp`, `tokens` and `export`."""

import io
import sys
import zipfile
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from moot import exports
from moot.cli.common import Id, Json, run
from moot.cli.output import print_json, print_rows, progress
from moot.cli.written_files import Replace, write_files
from moot_graph.errors import BadInput

tokens = typer.Typer(rich_markup_mode=None)
Name = Annotated[str, Argument(metavar="NAME", help="Whose token it is.")]


def serve(
    host: Annotated[str, Option(help="Any address but loopback implies --tokens.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes a free one.")] = 8700,
    stored_only: Annotated[
        bool, Option("--tokens", help="Print no sign-in link, and take only `moot tokens`.")
    ] = False,
) -> None:
    """Serve the pages and the HTTP API, and run their debates."""
    from moot.settings import Settings
    from moot.web import server

    server.serve(Settings.load(), host, port, stored_only)


def worker(
    port: Annotated[int | None, Option(min=1, max=65535, help="Serve metrics here.")] = None,
    host: Annotated[str, Option(help="The address of the metrics.")] = "127.0.0.1",
) -> None:
    """Drive the debates that Temporal hands out, beside any number of other workers."""
    from moot.queue import marks
    from moot.settings import Settings

    marks.temporal(Settings.load())  # before Neo4j is started for nothing
    from moot.cluster.worker import work

    run(lambda session: work(session, host, port))


def mcp() -> None:
    """Offer moot's tools to an MCP client, on stdin and stdout."""
    from moot.mcp_server import create_server
    from moot.settings import Settings

    run(lambda session: session.collections())  # so that a failure is one line
    create_server(Settings.load()).run()


def export(
    debate: Id,
    form: Annotated[
        exports.Name | None,
        Option("--format", case_sensitive=False, help="By default, the output's type or md."),
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="A file or folder, or - for stdout.")
    ] = None,
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Write a debate as a document, a table or a graph. Text goes to stdout unless told."""
    name = form or _by_suffix(output) or ("json" if as_json else "md")
    kind = exports.FORMATS[name]
    if output is None and not kind.binary and (not as_json or name in ("json", "aif")):
        output = Path("-")
    target = output or Path()
    if not target.parent.is_dir():
        raise BadInput(f"{target} cannot be written. Name a file in a folder that exists.")
    [found] = run(lambda session: session.status(debate))
    data = run(lambda session: session.export(found.id, name))
    if target == Path("-"):
        sys.stdout.buffer.write(data)
        return
    if name == "folder" and target.suffix != kind.suffix:
        archive = zipfile.ZipFile(io.BytesIO(data))
        # A role's name is part of a path, and a restored log may give any.
        paths = {target / file.replace("..", "_"): file for file in archive.namelist()}
        write_files({path: archive.read(file) for path, file in paths.items()}, replace)
        target = target / "debates" / found.id
    else:
        target = target / f"{found.id}{kind.suffix}" if target.is_dir() else target
        write_files({target: data}, replace)
    if as_json:
        print_json({"id": found.id, "format": name, "path": str(target)})
    else:
        progress.print(f"Wrote {target}.")


def _by_suffix(output: Path | None) -> str | None:
    file = output.name.casefold() if output else ""
    fitting = [name for name, kind in exports.FORMATS.items() if file.endswith(kind.suffix)]
    return fitting[-1] if fitting else None  # .aif.json, not .json


@tokens.callback(invoke_without_command=True)
def _default(context: typer.Context, as_json: Json = False) -> None:
    """List, create or revoke the tokens of `moot serve`."""
    context.obj = as_json  # --json may come before the subcommand
    if context.invoked_subcommand is None:
        list_(context)


@tokens.command("list")
def list_(context: typer.Context, as_json: Json = False) -> None:
    """List the tokens' names and roles."""
    found = run(lambda session: session.tokens())
    print_rows([token.model_dump(mode="json") for token in found], as_json or context.obj)


@tokens.command()
def create(
    context: typer.Context,
    name: Name,
    role: Annotated[Literal["reader", "analyst", "admin"], Option(case_sensitive=False)] = "reader",
    as_json: Json = False,
) -> None:
    """Make a token and print it. Only its hash is kept."""
    made = run(lambda session: session.create_token(name, role))
    if as_json or context.obj:
        print_json(made.model_dump(mode="json"))
    else:
        print(made.token)
        progress.print(f"It has the role {role}. Copy it now: it is not shown again.")


@tokens.command()
def revoke(context: typer.Context, name: Name, as_json: Json = False) -> None:
    """End a token at once."""
    run(lambda session: session.revoke_token(name))
    if as_json or context.obj:
        print_json({"revoked": name})
    else:
        progress.print(f"Revoked {name}.")
