"""`moot ingest` and `moot collections`."""

import sys
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from moot.cli.common import Json, Yes, confirm, run
from moot.cli.output import fail, print_json, print_rows
from moot_orchestrator.report.plain_text import counted, plain

if TYPE_CHECKING:
    from moot.session import Session
    from moot_knowledge.collections.catalogue import Collection, Held
    from moot_knowledge.ingestion.changes import Ingested

LISTED = 10
TYPED = ("sources.csv", "its front matter")
collections = typer.Typer(rich_markup_mode=None)
Reports = list[tuple[str, "Ingested"]]
Name = Annotated[str, Argument(metavar="NAME", help="A collection, or a path given to --docs.")]


def ingest(
    paths: Annotated[
        list[str], Argument(metavar="PATH...", help="Folders, files, URLs or files of URLs.")
    ],
    collection: Annotated[str, Option(help="The collection to update.")] = "default",
    as_json: Json = False,
) -> None:
    """Read documents into a collection, or bring it up to date with them."""
    from moot_knowledge.ingestion.ingest import check

    async def each(session: "Session") -> Reports:
        return [(path, await session.ingest(path, collection)) for path in paths]

    for path in paths:
        check(path)
    reports = _report(each, as_json, "{path} into {collection}")
    if not any(report.added or report.unchanged for _, report in reports):
        name, cause = next(item for _, report in reports for item in report.skipped.items())
        fail(f"No document could be read. {name} was skipped: {cause}.", 2)


def _report(work: Callable[["Session"], Awaitable[Reports]], as_json: bool, lead: str) -> Reports:
    try:
        reports = run(work)
    except KeyboardInterrupt:
        fail("Interrupted. What was stored is kept: run the command again to go on.", 1)
    if as_json:
        print_json([{"path": path, **asdict(report)} for path, report in reports])
    else:
        for path, report in reports:
            lines = _lines(lead.format(path=path, collection=report.collection), report)
            print(*map(plain, lines), sep="\n  ")
    return reports


def _lines(lead: str, report: "Ingested") -> Iterator[str]:
    yield (
        f"{lead}: {report.added:,} new or edited, "
        f"{report.unchanged:,} unchanged, {report.removed:,} removed, "
        f"{len(report.skipped):,} skipped; {counted(report.sentences, 'sentence')} embedded."
    )
    yield from (f"Skipped {name}: {cause}." for name, cause in report.skipped.items())
    copies = report.duplicates.items()
    yield from _some(
        [f"{copy} repeats {first}, so they count as one source." for copy, first in copies],
        "repeat another",
    )
    left_out = [f"Left out of {path}: {what}." for path, what in report.left_out.items()]
    yield from _some(left_out, "have a list that was left out")
    taken = [line for pair in report.taken.items() if (line := _taken(*pair))]
    yield from _some(taken, "were described")
    yield from report.warnings


def _some(lines: Sequence[str], what: str) -> list[str]:
    if len(lines) <= LISTED + 1:
        return list(lines)
    return [*lines[:LISTED], f"{len(lines) - LISTED:,} more documents {what}. --json lists them."]


def _taken(path: str, fields: dict[str, dict[str, str]]) -> str | None:
    """What moot worked out for itself, and so what is worth a look."""
    by_place: dict[str, list[str]] = defaultdict(list)
    for name, taken in fields.items():
        if taken["from"].casefold() not in TYPED:
            by_place[taken["from"]].append(f"{name} “{taken['value']}”")
    said = "; ".join(f"{', '.join(values)} from {place}" for place, values in by_place.items())
    return f"{path}: {said}." if said else None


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
    """List, read again, re-index or remove collections of documents."""
    context.obj = as_json  # --json may come before the subcommand
    if context.invoked_subcommand is None:
        list_(context)


@collections.command("list")
def list_(context: typer.Context, as_json: Json = False) -> None:
    """List the collections."""
    _print(run(lambda session: session.collections()), as_json or context.obj)


@collections.command()
def documents(context: typer.Context, name: Name = "default", as_json: Json = False) -> None:
    """List a collection's documents, with where each title, publisher and date is from."""

    async def every(session: "Session") -> list["Held"]:
        from moot.session.collections import resolve

        return await session.documents(await resolve(session, name), limit=sys.maxsize)

    rows = [asdict(held) for held in run(every)]
    if not (as_json := as_json or context.obj):
        for row in rows:
            row |= {field: f"{row[field]} (from {at})" for field, at in row.pop("taken").items()}
    print_rows(rows, as_json)


@collections.command()
def reread(
    context: typer.Context,
    name: Annotated[str | None, Argument(metavar="[NAME]", help="Without one, all.")] = None,
    as_json: Json = False,
) -> None:
    """Read again the files and uploads that an earlier release read."""

    async def each(session: "Session") -> Reports:
        names = [name] if name else [one.name for one in await session.collections()]
        return [(one, await session.reread(one)) for one in names]

    _report(each, as_json or context.obj, "{collection}")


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
