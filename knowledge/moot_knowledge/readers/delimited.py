"""CSV and TSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from moot_knowledge.readers import tables
from moot_knowledge.readers.content import Builder, Content
from moot_knowledge.readers.file_text import Unreadable, decode
from moot_knowledge.readers.tables import grid

# The comma is last because it is also found in prose and in figures.
SEPARATORS = "\t;|,"
SAMPLE_CHARACTERS = 50_000


def read(data: bytes, encoding: str | None) -> Iterator[Content]:
    builder = Builder()
    text = builder.unstroked(decode(data, encoding))
    tables.sheet(builder, grid.spread(rows(text)))
    yield builder.content()


def rows(text: str, separators: str = SEPARATORS) -> Iterator[list[str]]:
    text = re.sub(r"\Asep=.\n", "", text)
    separator = max(separators, key=lambda each: _regularity(text[:SAMPLE_CHARACTERS], each))
    found = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        yield from found
    except csv.Error as error:
        raise Unreadable(
            f"it is corrupt at or before line {found.line_num} ({error}). Check its quotation marks"
        ) from error


def _regularity(text: str, separator: str) -> int:
    """How many rows it cuts into the same number of columns. `csv.Sniffer` fails on title rows."""
    found = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    return max(Counter(len(row) for row in found if len(row) > 1).values(), default=0)
