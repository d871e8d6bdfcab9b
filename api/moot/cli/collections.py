"""`moot ingest` and `moot collections`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from moot.cli.common import Json, Yes, confirm, run
from moot.cli.output import fail, print_json, print_rows
from moot_orchestrator.report.plain_text import counted, plain

if TYPE_CHECKING:
    from moot.session import Session
    from moot_knowledge.collections.catalogue import Collection
    from moot_knowledge.ingestion.changes import Ingested

LISTED_DUPLICATES = 10
collections = typer.Typer(rich_markup_mode=None)
Name = Annotated[str, Argument(metavar="NAME", help="A collection, or a path given to --docs.")]


def ingest(
    paths: Annotated[list[Path], Argument(metavar="PATH...")],
    collection: Annotated[str, Option(help="The collection to update.")] = "default",
    as_json: Json = False,
) -> None:
    """Read folders or files into a collection, or bring it up to date with them."""
    from moot_knowledge.ingestion.folders import find

    async def each(session: "Session") -> list[tuple[Path, "Ingested"]]:
        return [(path, await session.ingest(path, collection)) for path in paths]

    for path in paths:
        find(path)  # refused before any server is started
    try:
        reports = run(each)
    except KeyboardInterrupt:
        fail("Interrupted. What was stored is kept: run the command again to go on.", 1)
    if as_json:
        print_json([{"path": str(path), **asdict(report)} for path, report in reports])
    else:
        for path, report in reports:
            print(*map(plain, _lines(path, report)), sep="\n  ")
    if not any(report.added or report.unchanged for _, report in reports):
        name, cause = next(item for _, report in reports for item in report.skipped.items())
        fail(f"No document could be read. {name} was skipped: {cause}.", 2)


def _lines(path: Path, report: "Ingested") -> Iterator[str]:
    yield (
        f"{path} into {report.collection}: {report.added:,} new or edited, "
        f"{report.unchanged:,} unchanged, {report.removed:,} removed, "
        f"{len(report.skipped):,} skipped; {counted(report.sentences, 'sentence')} embedded."
    )
    yield from (f"Skipped {name}: {cause}." for name, cause in report.skipped.items())
    for copy, original in list(report.duplicates.items())[:LISTED_DUPLICATES]:
        yield f"{copy} repeats {original}, so they count as one source."
    if (more := len(report.duplicates) - LISTED_DUPLICATES) > 0:
        yield f"{more:,} more documents repeat another. --json lists them."
    yield from report.warnings


def retract(
    document: Annotated[str, Argument(help="A file, or a path as a brief gives it.")],
    collection: Annotated[str | None, Option(help="Only in this collection.")] = None,
    reason: Annotated[str, Option(help="Shown by `moot stale`.")] = "",
    undo: Annotated[bool, Option("--undo", help="Put it back in reach.")] = False,
    as_json: Json = False,
) -> None:
    """Put a document out of later debates' reach, and make the briefs that rest on it stale."""
    done = run(lambda s: s.retract(document, collection=collection, reason=reason, undo=undo))
    if as_json:
        print_json([asdict(one) for one in done])
        return
    for one in done:
        print(plain(f"{'Reinstated' if undo else 'Retracted'} {one.document} in {one.collection}."))


@collections.callback(invoke_without_command=True)
def _default(context: typer.Context, as_json: Json = False) -> None:
    """List, re-index or remove collections of documents."""
    context.obj = as_json  # --json may come before the subcommand
    if context.invoked_subcommand is None:
        list_(context)


@collections.command("list")
def list_(context: typer.Context, as_json: Json = False) -> None:
    """List the collections."""
    _print(run(lambda session: session.collections()), as_json or context.obj)


@collections.command()
def reindex(context: typer.Context, name: Name = "default", as_json: Json = False) -> None:
    """Embed a collection's stored text again, with the model now set. It needs no file."""
    try:
        _print([run(lambda session: session.reindex(name))], as_json or context.obj)
    except KeyboardInterrupt:
        fail("Interrupted. Run the command again to go on.", 1)


@collections.command()
def remove(context: typer.Context, name: Name, yes: Yes = False, as_json: Json = False) -> None:
    """Remove a collection. Your files stay, and so do the quotes in old briefs."""
    if dependents := run(lambda session: session.dependents(collection=name)):
        effect = "Their briefs stay, but go stale, and their quotes can no longer be verified."
        confirm(effect, dependents, yes)
    removed = run(lambda session: session.remove(name))
    if as_json or context.obj:
        _print([removed], as_json=True)
    else:
        print(plain(f"Removed {removed.name}, with {counted(removed.documents, 'document')}."))


def _print(found: Sequence["Collection"], as_json: bool) -> None:
    rows = [asdict(collection) for collection in found]
    if not as_json:
        for row in rows:
            row["languages"] = ", ".join(row["languages"])
            row["model"] = row["model"] or "partly re-indexed"
    print_rows(rows, as_json)
