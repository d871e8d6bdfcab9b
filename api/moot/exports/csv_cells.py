"""Rows as text and as CSV."""

import csv
import io
import json
from collections.abc import Iterable
from typing import Any

from moot_orchestrator.report.plain_text import plain

FORMULA = tuple("=+-@＝＋－＠")


def as_csv(lines: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_cell, line) for line in lines)
    return text.getvalue()


def as_text(value: Any) -> str:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None else str(value)


def _cell(value: Any) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe."""
    if not isinstance(value, str):
        return as_text(value)
    text = "\n".join(map(plain, value.splitlines()))
    return "'" * text.lstrip().startswith(FORMULA) + text
