"""`moot tune`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from moot.cli.common import Json, run
from moot.cli.output import print_json, print_rows

app = typer.Typer(
    help="Fine-tune a role on the logs and the feedback.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
New = Annotated[Path, Argument(metavar="FOLDER", help="A new folder for the data.")]
Data = Annotated[Path, Argument(metavar="FOLDER", help="What `moot tune export` wrote.")]
HeldBack = Annotated[float, Option(min=0, max=1, help="The share of questions to test on.")]
Role = Annotated[
    Literal["proponent", "skeptic", "referee", "synthesizer", "auditor", "moderator"],
    Option(case_sensitive=False),
]


@app.command()
def export(folder: New, held_back: HeldBack = 0.2, as_json: Json = False) -> None:
    """Write each role's chats and preferences, split by debate."""
    from moot.feedback import training_data

    _files(run(lambda session: training_data.export(session, folder, held_back)), as_json)


@app.command()
def synthesize(
    task: Annotated[Path, Argument(help="A file that `moot diagnose` wrote.")],
    folder: New,
    held_back: HeldBack = 0.2,
    as_json: Json = False,
) -> None:
    """Argue a weak topic again, best with a stronger model, and export those debates."""
    from moot.feedback import training_data

    given = training_data.read_task(task)
    _files(
        run(lambda session: training_data.synthesize(session, given, folder, held_back)), as_json
    )


@app.command()
def train(
    folder: Data,
    output: Annotated[Path, Option("--output", "-o", help="A new folder for the adapter.")],
    role: Role = "referee",
    base: Annotated[str, Option(help="A model's name or folder.")] = "HuggingFaceTB/SmolLM3-3B",
    epochs: Annotated[float, Option(min=0.01, max=100)] = 2,
    rate: Annotated[float, Option(min=0, max=1, help="The learning rate.")] = 2e-4,
    max_tokens: Annotated[int, Option(min=1, help="Longer examples are left out.")] = 2048,
    as_json: Json = False,
) -> None:
    """Train a LoRA adapter. Needs the extra `tune`."""
    from moot.settings import Settings
    from moot_orchestrator.feedback.tuning import dataset, trainer

    chats = dataset.read(folder, role, "train")
    adapter = trainer.train(chats, base, output, Settings.load().cache, epochs, rate, max_tokens)
    _one(asdict(adapter), as_json)


@app.command("eval")
def evaluate(
    folder: Data,
    adapter: Annotated[str, Option(help="Its folder, or its name on your own server.")],
    role: Role = "referee",
    as_json: Json = False,
) -> None:
    """Compare an adapter with its base model on the held-back cases."""
    import asyncio

    from moot.feedback import training_data
    from moot.settings import Settings

    _one(
        asdict(asyncio.run(training_data.evaluate(Settings.load(), folder, role, adapter))), as_json
    )


def _files(counts: dict[str, int], as_json: bool) -> None:
    print_rows([{"file": name, "rows": count} for name, count in counts.items()], as_json)


def _one(row: dict[str, object], as_json: bool) -> None:
    if as_json:
        print_json(row)
    else:
        print_rows([row], False)
