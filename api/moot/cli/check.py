"""`moot check`. Heavy imports are inside it, so that `--help` answers at once."""

import sys
from collections import Counter
from contextlib import aclosing
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from moot.cli.common import (
    Depth,
    Json,
    MaxAge,
    MaxCost,
    Scope,
    Source,
    argue,
    given_rules,
    one_day,
    run,
)
from moot.cli.output import fail, print_json, progress
from moot_graph.errors import BadInput
from moot_orchestrator.report.plain_text import plain

if TYPE_CHECKING:
    from moot.session import Session
    from moot_knowledge.readers.statement_files import Statement


def check(
    statement: Annotated[str | None, Argument(metavar="[STATEMENT]")] = None,
    file: Annotated[Path | None, Option(help="Statements as text, CSV or JSON Lines.")] = None,
    docs: Annotated[
        str | None, Option(metavar="PATH", help="A folder, file or URL to check against.")
    ] = None,
    collection: Annotated[str | None, Option(help="A collection to check against.")] = None,
    as_of: Annotated[str | None, Option(metavar="DATE", help="Check as of this day.")] = None,
    depth: Depth = None,
    scope: Scope = None,
    source: Source = None,
    max_age: MaxAge = None,
    max_cost: MaxCost = None,
    again: Annotated[
        bool, Option("--again", help="With --file, do not reuse earlier runs' briefs.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Say whether your documents bear out a statement, or each one in a file."""
    from moot.requests.validation import check_rules, check_text
    from moot.settings import Settings
    from moot_knowledge.readers import statement_files

    if (statement is None) == (file is None):
        raise BadInput('Give either a statement, such as "The levy cut litter.", or --file PATH.')
    settings = Settings.load()
    rules = given_rules(scope, source, max_age, depth=depth, max_cost=max_cost)
    check_rules(settings, docs, rules)
    options: dict[str, Any] = {"docs": docs, "collection": collection, "as_of": one_day(as_of)}
    options |= rules
    if file is None:
        text = check_text(statement or "", "statement")
        argue(lambda session, live: session.check(text, watch=live, **options), as_json)
        return
    rows = statement_files.read(file, settings.encoding)
    for row in rows:
        try:
            check_text(row.text, "statement")
        except BadInput as error:
            raise BadInput(f"{file}, line {row.line}: {error}") from error
    try:
        failed = run(lambda s: _all(s, rows, as_json, again=again, **options))
    except KeyboardInterrupt:
        failed = "Interrupted."
    if failed:
        fail(f"{failed} Run the same command{' without --again' * again} to go on.", 1)


async def _all(session: "Session", rows: list["Statement"], as_json: bool, **options: Any) -> str:
    """Prints each brief as it comes. Returns what went wrong, if anything."""
    from moot_orchestrator.protocol import INTERRUPTED

    counts: Counter[str] = Counter()
    left, start, waiting = len(rows), monotonic(), iter(rows)
    async with aclosing(session.check_all([row.text for row in rows], **options)) as briefs:
        async for brief in briefs:
            row, left = next(waiting), left - 1
            if brief.status != "complete" and brief.ended_by == INTERRUPTED:
                cause = brief.warnings[-1].rpartition(" Go on with")[0]
                return f"{cause} {left + 1} of {len(rows)} statements are left."
            outcome = (brief.status == "complete" and brief.verdict) or brief.status
            counts[outcome] += 1
            if as_json:
                print_json(brief.model_dump(mode="json") | {"reference": row.id})
            else:
                named = f"[{row.id}] " if row.id else ""
                named = f"[{brief.outdated.text}] {named}" if brief.outdated else named
                print(f"{outcome:<10}  {brief.id}  {plain(named + brief.question)}")
            sys.stdout.flush()
            if left and not sys.stdout.isatty():
                minutes = (monotonic() - start) / counts.total() * left / 60
                progress.print(f"{counts.total()} of {len(rows)}, about {minutes:.0f} min left")
    tally = ", ".join(f"{n} {outcome}" for outcome, n in counts.most_common())
    progress.print(f"{tally}. `moot resume ID` prints a whole brief.")
    return "The referee failed to answer in some checks." * bool(counts["incomplete"])
