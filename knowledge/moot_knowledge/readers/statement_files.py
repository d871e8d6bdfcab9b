"""A file of statements to check: text with one on each line, a table, or JSON Lines."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from moot_graph.errors import BadInput
from moot_knowledge.readers import delimited, records
from moot_knowledge.readers.file_text import Unreadable, clean, read_text

NAMES = ("statement", "claim", "statements", "claims", "claim_text", "text", "sentence")
IDS = ("id", "claim_id", "statement_id")
TOP_ROWS = 20  # in which the header is looked for
MAX_STATEMENTS = 100_000
BULLET = re.compile(r"\A(?:[-*•]|\d{1,4}[.)])\s+")


@dataclass(frozen=True)
class Statement:
    text: str
    line: int
    id: str | None = None


def read(path: Path, encoding: str | None = None) -> list[Statement]:
    """All of them or an error, so that no long run ends with a statement left out."""
    reader = READERS.get(path.suffix.casefold() or ".txt")
    found: list[Statement] = []
    try:
        if reader is None:
            raise Unreadable(f"its type is not one of {', '.join(READERS)}. Save it as one")
        for statement in reader(read_text(path, encoding)):
            if len(found) == MAX_STATEMENTS:
                raise Unreadable(f"it holds over {MAX_STATEMENTS:,} statements. Split it")
            found.append(statement)
        if not found:
            raise Unreadable("it holds no statement. Write one on each line")
    except Unreadable as error:
        raise BadInput(f"{path}: {error}.") from error
    return found


def _lines(text: str) -> Iterator[Statement]:
    for number, line in enumerate(text.split("\n"), 1):
        if any(map(str.isalnum, line)) and not line.lstrip().startswith("# "):
            yield Statement(BULLET.sub("", line.strip()), number)


def _records(text: str) -> Iterator[Statement]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                yield _statement(records.parse(line), number)
            except Unreadable as error:
                raise Unreadable(f"line {number}: {error}") from error


def _table(text: str) -> Iterator[Statement]:
    rows = [(n, row) for n, row in enumerate(delimited.rows(text), 1) if any(map(str.strip, row))]
    names = ((n, ["_".join(cell.casefold().split()) for cell in row]) for n, row in rows[:TOP_ROWS])
    headers = [(n, header) for n, header in names if set(header) & set(NAMES)]
    # Of several, the widest: a title above the header may be just "Claims".
    top, header = max(headers, key=lambda h: sum(map(bool, h[1])), default=(0, [NAMES[0]]))
    if top and len(header) == 1:  # there is no separator, so a comma is the statement's own
        rows = [(n, row) for n, row in enumerate(delimited.rows(text, "\0"), 1) if "".join(row)]
    for number, row in rows:
        if number <= top:
            continue
        try:
            if any(row[len(header) :]):
                if not top:
                    raise Unreadable("no column is headed statement or claim. Add that header")
                raise Unreadable("it has more cells than the header. Put its text in quotes")
            yield _statement(dict(zip(header, row, strict=False)), number)
        except Unreadable as error:
            raise Unreadable(f"row {number}: {error}") from error


def _statement(fields: Mapping[str, object], line: int) -> Statement:
    text, name = (next((fields[k] for k in keys if k in fields), None) for keys in (NAMES, IDS))
    if not isinstance(text, str) or not text.strip():
        raise Unreadable("it has no statement or claim. Fill it in, or remove it")
    return Statement(clean(text).strip(), line, None if name in (None, "") else clean(str(name)))


READERS = {
    ".txt": _lines,
    ".md": _lines,
    ".csv": _table,
    ".tsv": _table,
    ".jsonl": _records,
    ".ndjson": _records,
}
