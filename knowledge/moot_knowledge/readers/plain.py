"""Text and Markdown, with front matter."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

import frontmatter
import yaml
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from moot_graph.errors import one_line
from moot_knowledge.ingestion import metadata
from moot_knowledge.readers import tables
from moot_knowledge.readers.blocks import blocks
from moot_knowledge.readers.content import MAX_CHARACTERS, TOO_LONG, Builder, Content
from moot_knowledge.readers.file_text import Unreadable, decode


class _PlainYaml(frontmatter.YAMLHandler):  # type: ignore[misc]
    """Gives plain strings, so that YAML does not decide what a date or "No" means."""

    def load(self, fm: str) -> object:
        return yaml.load(fm, yaml.BaseLoader)


PLAIN_YAML = _PlainYaml()
TABLE_RULE = re.compile(r"-:? *\||\| *:?-")


def read(data: bytes, encoding: str | None) -> Iterator[Content]:
    text = decode(data, encoding)
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(TOO_LONG)
    try:
        head, _ = frontmatter.parse(text, handler=PLAIN_YAML if PLAIN_YAML.detect(text) else None)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise Unreadable(f"its front matter is not valid: {one_line(error)}") from error
    yield replace(structured(text), fields=metadata.fields(head))


def structured(text: str) -> Content:
    """The file's own text, so that offsets hold, and after it each table row with its headers."""
    placed = [(block.start, block) for block in blocks(text)]
    builder = Builder(text)
    starts = [0, *(match.end() for match in re.finditer("\n", text)), len(text)]
    covered = []
    for first, last, rows in _tables(text):
        covered += [starts[first], starts[last]]
        count = len(builder.blocks)
        tables.add(builder, rows)
        placed += [(starts[first], block) for block in builder.blocks[count:]]
    placed.sort(key=lambda pair: pair[0])
    kept = (b for _, b in placed if bisect_right(covered, b.start) % 2 == 0)
    return replace(builder.content(), blocks=tuple(kept))


def _tables(text: str) -> Iterator[tuple[int, int, list[list[str]]]]:
    """Each table's first line, the line after it, and its cells."""
    if not TABLE_RULE.search(text):
        return
    for table in SyntaxTreeNode(MarkdownIt().enable("table").parse(text)).walk():
        if table.type == "table" and table.map:
            rows = (row for row in table.walk() if row.type == "tr")
            yield *table.map, [[_cell(cell) for cell in row.children] for row in rows]


def _cell(cell: SyntaxTreeNode) -> str:
    parts = (part for part in cell.walk() if part.type in ("text", "code_inline", "html_inline"))
    return "".join(" " if part.type == "html_inline" else part.content for part in parts)
