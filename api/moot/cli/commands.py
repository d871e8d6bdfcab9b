"""The commands. Heavy imports are inside them, so that `--help` answers at once."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from moot.cli import (
    backups,
    check,
    collections,
    debate,
    feedback,
    history,
    query,
    review,
    search,
    serve,
    trust,
    tune,
)
from moot.cli.common import Id, Json, argue, import_lean_driver, run
from moot.cli.output import print_json, print_rows, progress

app = typer.Typer(
    help="Agents argue a question over your documents, and end with a brief that can be audited.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"moot {version('moot')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Options that come before any command."""


app.command()(debate.debate)
app.command()(debate.frame)
app.command()(check.check)


@app.command()
def resume(debate: Id, as_json: Json = False) -> None:
    """Go on with a debate from its last turn. A finished one prints its brief again."""
    argue(lambda session, live: session.resume(debate, live), as_json)


@app.command()
def synthesize(debate: Id, as_json: Json = False) -> None:
    """Close a debate now, with a brief from what has been heard."""
    argue(lambda session, live: session.synthesize(debate, live), as_json)


@app.command()
def stop(debate: Id, as_json: Json = False) -> None:
    """Pause a running debate after its current step."""
    print_rows([run(lambda session: session.stop(debate)).model_dump()], as_json)


@app.command()
def status(
    debate: Annotated[str | None, Argument(metavar="[ID]")] = None, as_json: Json = False
) -> None:
    """List debates, newest first."""
    import_lean_driver()
    from moot import lookups

    rows = lookups.run(lambda graph: lookups.status(graph, debate))
    print_rows([row.model_dump() for row in rows], as_json)


@app.command()
def transcript(debate: Id, as_json: Json = False) -> None:
    """Print every turn of a debate."""
    from moot_orchestrator.report.transcript import describe

    turns = run(lambda session: session.transcript(debate))
    if as_json:
        print_json([turn.model_dump(mode="json") for turn in turns])
    else:
        for turn in turns:
            print(f"{turn.seq:>3} {turn.time:%H:%M:%S} {turn.actor:<6} {describe(turn)}")


app.command()(debate.rule)
app.command()(serve.export)
app.command()(serve.serve)
app.add_typer(serve.tokens, name="tokens")
app.command()(serve.worker)
app.command()(serve.mcp)
app.command()(search.search)
app.command()(collections.ingest)
app.add_typer(collections.collections, name="collections")
app.command()(collections.retract)
app.command()(query.query)
app.command()(history.anchors)
app.command()(history.whatif)
app.command()(history.diff)
app.command()(history.stale)
app.command()(history.refresh)
app.command()(feedback.challenge)
app.add_typer(review.app, name="review")
app.command()(feedback.diagnose)
app.add_typer(tune.app, name="tune")
app.command()(feedback.classroom)
app.command()(backups.verify)
app.command()(backups.backup)
app.command()(backups.restore)
app.command()(backups.delete)
app.command()(trust.trust)


@app.command()
def examples(
    folder: Annotated[Path, Argument(metavar="[FOLDER]")] = Path("examples"), as_json: Json = False
) -> None:
    """Copy the fictional example documents into a folder."""
    from moot.examples import copy

    names = copy(folder)
    if as_json:
        print_json({"folder": str(folder), "examples": names})
    else:
        progress.print(f"Wrote {folder}: {', '.join(names)}.")


@app.command()
def doctor(as_json: Json = False) -> None:
    """Check the machine, Neo4j, the model servers and Temporal."""
    import asyncio

    from moot.doctor import examine
    from moot.settings import Settings

    findings = asyncio.run(examine(Settings.load()))
    print_rows([asdict(finding) for finding in findings], as_json)
    if not all(finding.ok for finding in findings):
        raise typer.Exit(1)


@app.command()
def down(as_json: Json = False) -> None:
    """Stop the Neo4j and model servers that moot started. The data stays."""
    from moot import servers

    stopped = servers.down()
    if as_json:
        print_json({"stopped": stopped})
    else:
        progress.print(f"Stopped: {', '.join(stopped)}." if stopped else "Nothing was running.")
