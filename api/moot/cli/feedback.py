"""`moot challenge`, `classroom` and `diagnose`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from moot.cli.common import Id, Json, argue, run
from moot.cli.output import print_json, print_rows, progress
from moot.cli.written_files import Replace, write_files
from moot_orchestrator.report.plain_text import plain

if TYPE_CHECKING:
    from moot_orchestrator.feedback.classroom import Exercise
    from moot_orchestrator.report.brief import Evidence

ASKS = {
    "synthesizer": ("Claims to rely on, as C1,C3", "Your recommendation"),
    "skeptic": ("Claims that should fall, as C1,C3", "Your objection"),
}


def challenge(
    debate: Id,
    node: Annotated[str, Argument(help="A claim, as C1, or an action, as A1.")],
    text: Annotated[str, Argument(help="What is wrong with it.")],
    document: Annotated[Path | None, Option(help="A file that shows it.")] = None,
    by: Annotated[str | None, Option(help="Who objects.")] = None,
    as_json: Json = False,
) -> None:
    """Object to a claim or a conclusion, and print the new version of the brief."""
    argue(
        lambda s, live: s.challenge(debate, node, text, document=document, by=by, watch=live),
        as_json,
    )


def classroom(
    debate: Id,
    seat: Annotated[
        Literal["synthesizer", "skeptic"], Option(case_sensitive=False, help="Which you take.")
    ] = "synthesizer",
    pick: Annotated[str | None, Option(metavar="C1,C3", help="The claims that you pick.")] = None,
    text: Annotated[str | None, Option(help="What you write.")] = None,
    as_json: Json = False,
) -> None:
    """Take a role's seat in a finished debate, and see what you left out."""
    if pick is None and text is None:
        exercise = run(lambda session: session.exercise(debate, seat))
        if as_json:
            print_json(exercise.model_dump(mode="json"))
            return
        _show(exercise)
        if not sys.stdin.isatty():
            progress.print("Answer with --pick and --text.")
            return
        pick, text = (typer.prompt(ask, err=True) for ask in ASKS[seat])
    claims = (pick or "").replace(",", " ").split()
    answer = run(lambda session: session.answer(debate, claims, text or "", seat))
    if as_json:
        print_json(answer.model_dump(mode="json"))
        return
    print(*(f"- {plain(one.text)}" for one in answer.omissions), sep="\n")
    print("" if answer.omissions else "Nothing was found missing.")
    print(plain(f"The debate's verdict: {answer.verdict}. {answer.recommendation or ''}"))


def diagnose(
    days: Annotated[float, Option(help="How far back to look.")] = 90,
    output: Annotated[Path, Option("--output", "-o", help="The folder for the tasks.")] = Path(),
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Group debates by topic, and write a task for each whose entropy stays over 0.5."""
    topics, rows = run(lambda session: session.diagnose(days=days)), []
    for topic in topics:
        file = output / f"task-{topic.debates[0]}.json" if topic.task else None
        if file and topic.task:
            write_files({file: f"{topic.task.model_dump_json(indent=2)}\n".encode()}, replace)
        worst = {"fails_most": next(iter(topic.failures), None), "task": file and str(file)}
        brief = {"topic": topic.topic, "debates": len(topic.debates), "entropy": topic.entropy}
        rows.append((topic.model_dump() if as_json else brief) | worst)
    print_rows(rows, as_json)
    if any(topic.task for topic in topics):
        progress.print("Run a task with `moot tune synthesize TASK FOLDER`.")


def _show(exercise: "Exercise") -> None:
    print(plain(exercise.question))
    for card in exercise.claims:
        lines = [f"{card.id} ({card.side or 'no side'}): {card.text}", _quoted(card.evidence)]
        lines += [f"Assumes: {condition}" for condition in card.conditions]
        lines += map(_quoted, card.further)
        lines += [f"Challenged: {one.text} {_quoted(one.evidence)}" for one in card.challenges]
        print("\n" + "\n  ".join(map(plain, lines)))


def _quoted(source: "Evidence | None") -> str:
    return f"“{source.quote}” ({source.document}, {source.date or 'undated'})" if source else ""
