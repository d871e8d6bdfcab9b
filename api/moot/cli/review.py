"""`moot review`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from moot.cli.common import Json, run
from moot.cli.output import print_json, print_rows, progress
from moot_graph.errors import BadInput
from moot_orchestrator.report.plain_text import counted

if TYPE_CHECKING:
    from moot.feedback.dashboard import Dashboard

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def draw(
    context: typer.Context,
    size: Annotated[int, Option(help="How many items.")] = 100,
    seed: Annotated[int, Option(help="The same seed gives the same sample.")] = 0,
    days: Annotated[float, Option(help="How far back to draw from.")] = 7,
    output: Annotated[Path | None, Option("--output", "-o", help="A CSV file to write.")] = None,
    as_json: Json = False,
) -> None:
    """Draw a sample for blind review, import its labels, and learn from them."""
    from moot.feedback import sheet

    context.obj = as_json  # --json may come before the subcommand
    if context.invoked_subcommand:
        return
    if output and output.exists():
        raise BadInput(f"{output} exists, and may hold labels. Name another file.")
    items = run(lambda session: session.sample(size, seed=seed, days=days))
    if output:
        output.write_bytes(sheet.write(items))
    if as_json:
        print_json([item.model_dump() for item in items])
    elif output:
        progress.print(
            f"Wrote {counted(len(items), 'item')}. "
            f"Fill in label, then `moot review import {output}`."
        )
    else:
        print_rows([item.model_dump(include={"id", "kind", "text"}) for item in items], False)
        page = f"/#/review?size={size}&seed={seed}&days={days:g}"
        progress.print(f"Label them at {page} of `moot serve`, or add --output FILE.csv.")


@app.command("import")
def import_(
    context: typer.Context,
    file: Annotated[Path, Argument(help="The CSV file, with its labels.")],
    reviewer: Annotated[str | None, Option(help="For the rows that name none.")] = None,
    model_labelled: Annotated[bool, Option("--model-labelled", help="A model made them.")] = False,
    as_json: Json = False,
) -> None:
    """Import every label of a file, or else none."""
    from moot_knowledge.readers.file_text import Unreadable, read_bytes

    try:
        data = read_bytes(file)
    except Unreadable as error:
        raise BadInput(f"{file}: {error}.") from error
    labels = run(lambda s: s.import_labels(data, reviewer=reviewer, model_labelled=model_labelled))
    print_rows([{"imported": len(labels)}], as_json or context.obj)


@app.command()
def report(context: typer.Context, as_json: Json = False) -> None:
    """Show adoption by week, defect rates and agreement between reviewers."""
    _print(run(lambda session: session.dashboard()), as_json or context.obj)


@app.command()
def train(context: typer.Context, as_json: Json = False) -> None:
    """Train the heads. Later debates use those that beat the default on held-back labels."""
    heads = run(lambda session: session.train_heads()).heads
    print_rows([head.model_dump() for head in heads], as_json or context.obj)


def _print(board: "Dashboard", as_json: bool) -> None:
    if as_json:
        print_json(board.model_dump(mode="json"))
        return
    labels, reviewers = counted(board.labels, "label"), counted(board.reviewers, "reviewer")
    print(f"{labels}, {board.model_labelled} by models; {reviewers}.")
    for name, rows in board.model_dump().items():
        if isinstance(rows, list) and rows:
            print(f"\n{name.capitalize()}")
            print_rows(rows, False)
