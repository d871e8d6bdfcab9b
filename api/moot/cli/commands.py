"""The commands. Heavy imports are inside them, so that `--help` answers at once."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from moot.cli import check, documents, history, keeping, query, search, sharing
from moot.cli.common import Id, Json, MaxAge, Scope, Source, argue, given_rules, one_day, run
from moot.cli.output import print_json, print_rows, progress

app = typer.Typer(
    help="Agents argue a question over your documents, and end with a brief that can be audited.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.command()
def debate(
    question: Annotated[str, Argument(help="What to decide.")],
    docs: Annotated[Path | None, Option(help="A folder or file to argue over.")] = None,
    collection: Annotated[str | None, Option(help="A collection to argue over.")] = None,
    stance: Annotated[Literal["for", "against"], Option(help="The Proponent's side.")] = "for",
    rounds: Annotated[int | None, Option(help="Claims to hear, in turn (default 6).")] = None,
    as_of: Annotated[str | None, Option(metavar="DATE", help="Argue as of this day.")] = None,
    scope: Scope = None,
    source: Source = None,
    max_age: MaxAge = None,
    max_prompt_tokens: Annotated[int | None, Option(help="Uncached prompt token budget.")] = None,
    max_completion_tokens: Annotated[int | None, Option(help="Completion token budget.")] = None,
    max_seconds: Annotated[float | None, Option(help="Budget of model time.")] = None,
    protocol: Annotated[str, Option(help="The rules of debate.")] = "triad",
    priors: Annotated[bool | None, Option(help="Take in earlier debates' anchors.")] = None,
    priors_from: Annotated[
        list[str] | None, Option(metavar="COLLECTION", help="From this collection too.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Argue a question over your documents, and print the brief."""
    from moot.checks import check_request
    from moot.settings import Settings

    rules = given_rules(
        scope,
        source,
        max_age,
        rounds=rounds,
        max_prompt_tokens=max_prompt_tokens,
        max_completion_tokens=max_completion_tokens,
        max_seconds=max_seconds,
        priors=priors,
        priors_from=priors_from or None,
    )
    check_request(Settings.load(), question, docs, protocol, rules)
    day = one_day(as_of)
    argue(
        lambda session, live: session.debate(
            question,
            docs=docs,
            collection=collection,
            stance=stance,
            as_of=day,
            protocol=protocol,
            watch=live,
            **rules,
        ),
        as_json,
    )


app.command()(check.check)


@app.command()
def resume(debate: Id, as_json: Json = False) -> None:
    """Go on with a debate from its last turn. A finished one prints its brief again."""
    argue(lambda session, live: session.resume(debate, live), as_json)


@app.command()
def synthesize(debate: Id, as_json: Json = False) -> None:
    """Close a debate now, with a brief from the anchors that it has."""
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
    print_rows([row.model_dump() for row in run(lambda s: s.status(debate))], as_json)


@app.command()
def transcript(debate: Id, as_json: Json = False) -> None:
    """Print every turn of a debate."""
    from moot_orchestrator.transcript import describe

    turns = run(lambda session: session.transcript(debate))
    if as_json:
        print_json([turn.model_dump(mode="json") for turn in turns])
    else:
        for turn in turns:
            print(f"{turn.seq:>3} {turn.time:%H:%M:%S} {turn.actor:<6} {describe(turn)}")


app.command()(sharing.export)
app.command()(sharing.serve)
app.add_typer(sharing.tokens, name="tokens")
app.command()(sharing.mcp)
app.command()(search.search)
app.command()(documents.ingest)
app.add_typer(documents.collections, name="collections")
app.command()(documents.retract)
app.command()(query.query)
app.command()(history.anchors)
app.command()(history.whatif)
app.command()(history.diff)
app.command()(history.stale)
app.command()(history.refresh)
app.command()(keeping.verify)
app.command()(keeping.backup)
app.command()(keeping.restore)
app.command()(keeping.delete)


@app.command()
def doctor(as_json: Json = False) -> None:
    """Check the machine, Neo4j and the model servers."""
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
