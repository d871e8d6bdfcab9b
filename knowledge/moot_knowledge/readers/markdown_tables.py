"""The tables in Markdown, whether drawn with bars or written as HTML."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from moot_knowledge.readers import tables
from moot_knowledge.readers.blocks import TABLE_LABEL, Block
from moot_knowledge.readers.content import Builder, raised

TABLE = re.compile(r"-:? *\||\| *:?-|<table\b", re.IGNORECASE)
HTML_TABLE = re.compile(r"<(/?)table\b[^<>]*>", re.IGNORECASE)
CAPTION_LINES = 3


def written(builder: Builder, text: str) -> Iterator[tuple[int, int, list[Block]]]:
    """Adds each table to `builder`, and gives its start and end in `text` with its blocks."""
    if ("|" not in text and "<" not in text) or not TABLE.search(text):
        return
    starts = [0, *(match.end() for match in re.finditer("\n", text)), len(text)]
    tokens = iter(MarkdownIt().enable("table").parse(text))
    done = 0
    for token in tokens:
        first, last = token.map or (0, 0)
        start, end, count = starts[first], starts[last], len(builder.blocks)
        if start < done:
            continue
        if token.type == "table_open":
            above = text[starts[max(first - CAPTION_LINES, 0)] : start].strip().rpartition("\n")[2]
            caption = above.strip("#*_ ").replace("**", "")
            tables.add(
                builder, _rows(tokens), known_as=caption if TABLE_LABEL.match(caption) else ""
            )
        elif token.type == "html_block" and (opening := HTML_TABLE.search(text, start, end)):
            start, end = opening.start(), _closing(text, opening.start())
            _html(builder, text[start:end])
        else:
            continue
        done = end
        yield start, end, builder.blocks[count:]


def _rows(tokens: Iterator[Token]) -> list[list[tables.Cell]]:
    rows: list[list[tables.Cell]] = []
    while (token := next(tokens)).type != "table_close":
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            bold = bool(re.fullmatch(r"\*\*[^*]+\*\*", token.content))
            rows[-1].append(tables.Cell(_text(token), strong=bold or len(rows) == 1))
    return rows


def _text(cell: Token) -> str:
    text, up = "", False
    for part in cell.children or ():
        if part.type == "html_inline":
            up = part.content == "<sup>"
            text += " " if re.match(r"</?(br|p|li|div)\b", part.content) else ""
        elif part.type in ("text", "code_inline"):
            text += raised(part.content) if up else part.content
    return text


def _closing(text: str, start: int) -> int:
    depth = 0
    for edge in HTML_TABLE.finditer(text, start):
        if not (depth := depth + (-1 if edge[1] else 1)):
            return edge.end()
    return len(text)


def _html(builder: Builder, table: str) -> None:
    # Few files need them, and they take a while to import.
    from moot_knowledge.readers.flow import Writer
    from moot_knowledge.readers.web import markup, page

    Writer(builder).write(markup.Walker(builder, {}).parts(page.parse(table)))
