"""Writes each page's part of a table, under the header and caption of the whole."""

from collections.abc import Sequence

from moot_knowledge.readers import tables
from moot_knowledge.readers.content import ANCHOR, Builder
from moot_knowledge.readers.pdf.footnotes import CITATION
from moot_knowledge.readers.pdf.sheet import CAPTION, Table, is_figure


def add(builder: Builder, table: Table, before: Table | None) -> None:
    """`before` is the last table, if no text has come since."""
    if before and table.rows and _goes_on_from(before, table):
        header = before.rows[: before.header_rows]
        if _said(table.rows[: len(header)]) != _said(header):
            table.rows = header + table.rows
        table.header_rows, table.bold_header = len(header), before.bold_header
        table.caption = before.caption
    builder.ocr = table.ocr
    builder.mark(page=table.page)
    if not table.rows:
        builder.add("paragraph", table.caption)
        builder.unread("table", f"page {table.page}")
        return
    header = table.rows[: table.header_rows]
    # A heading that is not merged over its columns: which they are is told as in a spreadsheet.
    unmerged = (
        len(header) > 1
        and all(cell.rows == cell.columns == 1 for row in header for cell in row)
        and len(set(names := _said(header[-1:]))) < len(names)
    )
    name = f"table {number}" if (number := _number(table)) else "table"
    count = None if unmerged else table.header_rows
    tables.add(builder, table.rows, name, caption=table.caption, header_rows=count, page=table.page)


def _number(table: Table) -> str | None:
    return found[1] if (found := CAPTION.match(table.caption)) else None


def _said(rows: Sequence[Sequence[tables.Cell]]) -> list[str]:
    return [ANCHOR.sub("", CITATION.sub("", cell.text)) for row in rows for cell in row]


def _goes_on_from(before: Table, table: Table) -> bool:
    """Whether a table is the rest of the one that ends the last page or column."""
    turned = table.page == before.page + 1 or (table.page == before.page and table.top < before.top)
    if not turned or table.width != before.width:
        return False
    if table.caption and _number(table) != _number(before):
        return False
    if not table.header_rows or _said(table.rows[:1]) == _said(before.rows[:1]):
        return before.low or bool(table.caption)
    # Its first row may have been taken for a header only because it comes first.
    body = before.rows[before.header_rows :]
    worded = not any(is_figure(cell.text) for row in body for cell in row[1:])
    alike = abs(table.left - before.left) < 10 and not table.bold_header
    return before.low and alike and (worded or (before.bold_header and not _heads_figures(table)))


def _heads_figures(table: Table) -> bool:
    """Whether its first row has a word over each figure, as no row of data would."""
    pairs = zip(table.rows[0], table.rows[-1], strict=False)
    return all(len(top.text) > 3 for top, cell in pairs if is_figure(cell.text))
