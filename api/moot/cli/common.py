"""What the commands share."""

from collections.abc import Awaitable, Callable
from datetime import date
from typing import TYPE_CHECKING, Annotated, TypeVar

from typer import Option

from moot.cli.output import fail, print_json, print_markdown
from moot_graph.errors import BadInput

if TYPE_CHECKING:
    from moot.cli.live import Live
    from moot.session import Session
    from moot_orchestrator.brief import Brief

T = TypeVar("T")
Json = Annotated[bool, Option("--json", help="Print only JSON on stdout.")]


def run(work: Callable[["Session"], Awaitable[T]]) -> T:
    from moot import blocking

    return blocking.run(work)


def argue(work: Callable[["Session", "Live"], Awaitable["Brief"]], as_json: bool) -> None:
    from moot.cli.live import Live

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
    elif brief.status == "complete" or brief.usage.calls:
        print_markdown(text)
    if brief.status != "complete":
        fail(brief.warnings[-1], 1)


def one_day(as_of: str | None) -> date | None:
    from moot_knowledge.metadata import iso_date

    if as_of and len(as_of := iso_date(as_of)) < len("YYYY-MM-DD"):
        raise BadInput(f"--as-of {as_of} is not one day. Write it as YYYY-MM-DD.")
    return date.fromisoformat(as_of) if as_of else None
