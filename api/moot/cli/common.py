"""What the commands share."""

import sys
from collections.abc import Awaitable, Callable, Sequence
from datetime import date
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

import typer
from typer import Argument, Option

from moot.cli.output import fail, print_json, print_markdown, progress
from moot_graph.errors import BadInput
from moot_orchestrator.report.plain_text import plain

if TYPE_CHECKING:
    from moot.cli.live_view import Live
    from moot.session import Session
    from moot_graph.keeping.deletion import Dependent
    from moot_orchestrator.report.brief import Brief

T = TypeVar("T")
LISTED_DEPENDENTS = 20
DONE = ("complete", "suspended")  # an escalation is an outcome, and no failure
Yes = Annotated[bool, Option("--yes", "-y", help="Do not ask.")]
Id = Annotated[str, Argument(metavar="ID", help="A debate's id, or the start of it.")]
Json = Annotated[bool, Option("--json", help="Print only JSON on stdout.")]
Scope = Annotated[list[str] | None, Option(metavar="TAG", help="Only with this tag.")]
Source = Annotated[list[str] | None, Option(help="Only this publisher or file.")]
MaxAge = Annotated[float | None, Option(help="Only documents up to this many years old.")]
Depth = Annotated[
    Literal["quick", "thorough"] | None,
    Option(case_sensitive=False, help="By default, the deepest that the model allows."),
]
MaxCost = Annotated[float | None, Option(metavar="AMOUNT", help="Budget of money, in US dollars.")]


def given_rules(scope: Scope, source: Source, max_age: MaxAge, **more: Any) -> dict[str, Any]:
    """Only those that the command line sets, so that the settings supply the rest."""
    given = {"scope": scope or None, "sources": source or None, "max_age": max_age, **more}
    return {name: value for name, value in given.items() if value is not None}


def run(work: Callable[["Session"], Awaitable[T]]) -> T:
    from moot import blocking

    return blocking.run(work)


def import_lean_driver() -> None:
    """Neo4j's driver imports these wherever they are installed, which is half of a start."""
    hidden = [name for name in ("numpy", "pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import neo4j  # noqa: F401
    finally:
        for name in hidden:
            del sys.modules[name]


def argue(work: Callable[["Session", "Live"], Awaitable["Brief"]], as_json: bool) -> None:
    from moot.cli.live_view import Live

    async def argued(session: "Session") -> tuple["Brief", str]:
        brief = await work(session, live)
        return brief, await session.markdown(brief.id)

    try:
        with Live() as live:
            brief, text = run(argued)
    except KeyboardInterrupt:
        kept = live.debate and f" Its turns are kept: go on with `moot resume {live.debate.id}`."
        fail(f"Interrupted.{kept or ''}", 1)
    if as_json:
        print_json(brief.model_dump(mode="json"))
    elif brief.status in DONE or brief.usage.calls:
        print_markdown(text)
    if brief.status not in DONE:
        fail(brief.warnings[-1], 1)


def confirm(what: str, dependents: Sequence["Dependent"], yes: bool) -> None:
    """Says what depends on something that is to be deleted, and asks where it can."""
    for one in dependents[:LISTED_DEPENDENTS]:
        progress.print(plain(f"Debate {one.id} {one.how}: {one.question}"))
    if (more := len(dependents) - LISTED_DEPENDENTS) > 0:
        progress.print(f"{more:,} more debates depend on it.")
    if not dependents:
        progress.print("No debate depends on it.")
    if not (yes or (sys.stdin.isatty() and typer.confirm(plain(f"{what} Go on?"), err=True))):
        raise BadInput(f"{what} Add --yes to do it.")


def one_day(as_of: str | None) -> date | None:
    from moot_knowledge.ingestion.metadata import iso_date

    if as_of and len(as_of := iso_date(as_of)) < len("YYYY-MM-DD"):
        raise BadInput(f"--as-of {as_of} is not one day. Write it as YYYY-MM-DD.")
    return date.fromisoformat(as_of) if as_of else None
