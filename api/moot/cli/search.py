"""`moot search`. Heavy imports are inside it, so that `--help` answers at once."""

from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from moot.cli.common import Json, MaxAge, Scope, Source, given_rules, run
from moot.cli.output import print_json, progress
from moot_orchestrator.report.plain_text import plain

if TYPE_CHECKING:
    from moot_knowledge.search.found import Found


def search(
    text: Annotated[str, Argument(help="A statement, or any words.")],
    docs: Annotated[
        str | None, Option(metavar="PATH", help="A folder, file or URL to search.")
    ] = None,
    collection: Annotated[str | None, Option(help="A collection to search.")] = None,
    aim: Annotated[
        Literal["support", "refute"], Option("--for", help="The side to find sentences for.")
    ] = "support",
    top: Annotated[int, Option(metavar="K", help="How many sentences.")] = 10,
    scope: Scope = None,
    source: Source = None,
    max_age: MaxAge = None,
    focus: Annotated[
        float | None, Option(help="The cosine that a sentence must reach; -1 for any.")
    ] = None,
    rerank: Annotated[bool, Option("--rerank", help="Add a cross-encoder.")] = False,
    as_json: Json = False,
) -> None:
    """Find the sentences that support or refute a statement."""
    from moot.requests.validation import check_search
    from moot.settings import Settings

    filters = given_rules(scope, source, max_age)
    check_search(Settings.load(), text, docs, aim, top, focus, filters)
    results = run(
        lambda session: session.search(
            text,
            docs=docs,
            collection=collection,
            aim=aim,
            top=top,
            rerank=rerank,
            focus=focus,
            as_of=None,
            **filters,
        )
    )
    if as_json:
        print_json([found.model_dump() for found in results])
    elif results:
        print("\n\n".join(_entry(rank, found) for rank, found in enumerate(results, 1)))
    else:
        progress.print("Nothing found. Try other words, fewer filters or --focus -1.")


def _entry(rank: int, found: "Found") -> str:
    page = found.page and f"page {found.page}"
    voice = found.speaker or found.publisher
    source = (found.document, page, found.locator, voice, found.date, f"score {found.score:.2f}")
    lines = (
        f"{rank}. {found.quote}",
        ", ".join(part for part in source if part)
        + ", second-hand" * found.second_hand
        + ", read by OCR" * found.ocr,
        found.context and f"Before: {found.context}",
        found.after and f"After: {found.after}",
    )
    return "\n   ".join(plain(line) for line in lines if line)
