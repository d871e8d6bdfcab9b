"""A sample as a spreadsheet, and the labels that come back in it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from moot.exports.csv_cells import as_csv
from moot_graph.errors import BadInput
from moot_graph.storage.feedback import MARKS, Item
from moot_knowledge.readers import delimited

HEADER = (
    "item",
    "kind",
    "question",
    "claim",
    "text",
    "quotes",
    "conditions",
    "options",
    "label",
    "reviewer",
)
MAX_ROWS = 20_000


@dataclass(frozen=True)
class Marked:
    item: str
    marks: Sequence[str]
    reviewer: str
    row: int | None = None


def write(items: Sequence[Item]) -> bytes:
    rows = (
        (
            i.id,
            i.kind,
            i.question,
            i.claim,
            i.text,
            *map("\n".join, (i.quotes, i.conditions)),
            " / ".join(MARKS[i.kind]),
            "",
            "",
        )
        for i in items
    )
    return as_csv([HEADER, *rows]).encode("utf-8-sig")


def read(text: str, reviewer: str | None) -> Iterator[Marked]:
    """A row without a label was passed over."""
    header: list[str] = []
    for number, row in enumerate(delimited.rows(text), 1):
        if number > MAX_ROWS:
            raise BadInput(f"it has over {MAX_ROWS:,} rows. Split it")
        if not header:
            names = [cell.strip().casefold() for cell in row]
            header = names if {"item", "label"} <= set(names) else []
            continue
        if any(map(str.strip, row[len(header) :])):
            raise BadInput(
                f"row {number}: it has more cells than the header. Put its text in quotes"
            )
        cells = dict(zip(header, map(str.strip, row), strict=False))
        if said := cells.get("label"):
            name = cells.get("reviewer") or reviewer or ""
            yield Marked(cells.get("item", ""), re.split(r"[,;/+|\n]", said), name, number)
    if not header:
        raise BadInput("no row has the headings item and label. Start from `moot review --output`")
