"""XLSX: the rows of every visible sheet."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time
from typing import Any

import openpyxl

from moot_knowledge.readers import archives, properties, tables
from moot_knowledge.readers.content import Builder, Content

# It warns of each styling feature that it could not write back.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


def read(data: bytes, encoding: str | None) -> Iterator[Content]:
    builder = Builder()
    book = openpyxl.load_workbook(archives.checked(data), read_only=True, data_only=True)
    with closing(book):
        sheet: Any
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # some programs declare too few rows
                rows = ([_shown(cell) for cell in row] for row in sheet.iter_rows())
                tables.add(builder, rows, f"sheet {sheet.title}")
    about = book.properties
    yield builder.content(properties.fields(about.title, about.creator, about.created))


def _shown(cell: Any) -> str:
    """With the unit that the sheet shows: 0.4 formatted as a percentage is 40%."""
    match cell.value:
        case None:
            return ""
        case datetime() as moment:
            return str(moment.date() if moment.time() == time() else moment)
        case int() | float() as number if not isinstance(number, bool):
            layout = cell.number_format or ""
            if "%" in re.sub(r'"[^"]*"|\\.', "", layout):
                return f"{number * 100:.12g}%"
            currency = re.search(r"[$€£¥]", layout.replace("[$", ""))
            return f"{currency[0] if currency else ''}{number:.15g}"
        case other:
            return str(other)
