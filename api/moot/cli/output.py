"""Results go to stdout, and everything else to stderr."""

import json
import logging
import os
import sys
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

import typer

from moot.exports.csv_cells import as_csv, as_text
from moot_orchestrator.report.plain_text import plain

STYLES: dict[str, dict[str, Any]] = {"bold": {"bold": True}, "dim": {"dim": True}}


class _Progress:
    def print(self, text: str, style: str | None = None) -> None:
        """`style` is bold, dim or a colour."""
        from moot_graph.progress import aside

        plainly = not style or os.getenv("NO_COLOR")
        with aside():
            typer.secho(text, err=True, **{} if plainly else STYLES.get(style or "", {"fg": style}))


progress = _Progress()


class Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        style = "dim" if record.levelno < logging.WARNING else None
        progress.print(plain(record.getMessage()), style=style)


def fail(message: str, status: int) -> NoReturn:
    progress.print(f"moot: {plain(message)}")
    sys.exit(status)


def print_json(value: Any) -> None:
    print(json.dumps(value, ensure_ascii=False))


def print_markdown(text: str) -> None:
    if sys.stdout.isatty():
        from rich.console import Console
        from rich.markdown import Markdown

        Console().print(Markdown(text))
    else:
        print(text, end="")


def print_rows(rows: Sequence[Mapping[str, Any]], as_json: bool) -> None:
    if as_json:
        print_json(rows)
    elif not rows:
        progress.print("Nothing found.")
    else:
        from rich.console import Console
        from rich.table import Table
        from rich.text import Text

        table = Table(box=None, pad_edge=False)
        for column in rows[0]:
            table.add_column(Text(plain(column)), overflow="fold")
        for row in rows:
            table.add_row(*(Text(plain(as_text(value))) for value in row.values()))
        Console(width=None if sys.stdout.isatty() else 1000).print(table)


def print_csv(rows: Sequence[Mapping[str, Any]]) -> None:
    lines = [list(rows[0]), *(list(row.values()) for row in rows)] if rows else []
    print(as_csv(lines), end="")
