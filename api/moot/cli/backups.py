"""`moot verify`, `backup`, `restore` and `delete`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from moot.cli.common import Id, Json, Yes, confirm, run
from moot.cli.output import fail, print_json
from moot_orchestrator.report.plain_text import counted, plain

if TYPE_CHECKING:
    from moot.session import Session, Summary
    from moot_graph.keeping.deletion import Dependent

File = Annotated[Path, Argument(metavar="FILE")]


def verify(
    debate: Annotated[str | None, Argument(metavar="[ID]")] = None,
    rebuild: Annotated[
        bool, Option("--rebuild", help="First write the graph again from the logs.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Check each log's hash chain, the graph against the logs, and every quote."""
    report = run(lambda session: session.verify(debate, rebuild=rebuild))
    if as_json:
        print_json(asdict(report))
    else:
        for problem in report.problems:
            where = f" of debate {problem.debate}" if problem.debate else ""
            print(plain(f"{problem.part.capitalize()}{where}: {problem.text}."))
        print(
            f"Checked {counted(report.debates, 'debate')}, {counted(report.turns, 'turn')} and "
            f"{counted(report.quotes, 'quote')} "
            f"(format {report.format}, schema {report.migrations[-1]}): "
            f"{len(report.problems) or 'no'} problem{'s' * (len(report.problems) != 1)}."
        )
        if report.unverifiable:
            quotes = counted(report.unverifiable, "quote")
            print(f"{quotes} of removed collections could not be checked.")
    if any(problem.part != "graph" for problem in report.problems):
        fail("Stored records were changed or lost. Restore a backup into an empty home.", 1)
    if report.problems:
        fail("The graph differs from the logs. Run `moot verify --rebuild`.", 1)


def backup(
    file: File,
    replace: Annotated[bool, Option("--replace", help="Overwrite the file.")] = False,
    as_json: Json = False,
) -> None:
    """Write every debate and document to one file. Debates may be running."""
    from moot_graph.keeping.backup import check_target

    check_target(file, replace)
    manifest = run(lambda session: session.backup(file, replace=replace))
    if as_json:
        print_json({"file": str(file), **manifest.model_dump(mode="json")})
    else:
        counts = ", ".join(f"{n:,} {name}" for name, n in manifest.counts.items() if n)
        print(
            plain(f"Wrote {file} ({file.stat().st_size / 1e6:,.1f} MB): {counts or 'no records'}.")
        )


def restore(file: File, as_json: Json = False) -> None:
    """Add a backup's debates and documents to this home. Nothing is removed."""
    from moot_graph.keeping import archive

    with archive.opened(file):  # what is no backup is refused before any server is started
        pass
    try:
        report = run(lambda session: session.restore(file))
    except KeyboardInterrupt:
        fail("Interrupted. Run the command again to go on.", 1)
    if as_json:
        print_json(asdict(report))
    else:
        print(
            f"Restored {counted(report.debates, 'debate')} "
            f"({report.debates_present:,} already here) and "
            f"{counted(report.documents, 'document')} in "
            f"{counted(len(report.collections), 'collection')}."
        )
    if report.warnings:
        fail(" ".join(report.warnings), 1)


def delete(debate: Id, yes: Yes = False, as_json: Json = False) -> None:
    """Delete a debate for good, after saying what depends on it."""

    async def look(session: "Session") -> tuple["Summary", list["Dependent"]]:
        [found] = await session.status(debate)
        return found, await session.dependents(found.id)

    found, dependents = run(look)
    confirm(f"This deletes debate {found.id} (“{found.question}”) for good.", dependents, yes)
    dependents = run(lambda session: session.delete(found.id))
    if as_json:
        print_json({"deleted": found.id, "dependents": [asdict(one) for one in dependents]})
    else:
        print(f"Deleted debate {found.id}.")
