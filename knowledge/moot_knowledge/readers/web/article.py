"""HTML: a page's main text."""

from collections.abc import Iterator
from itertools import compress

from moot_graph.errors import one_line
from moot_knowledge.readers import properties
from moot_knowledge.readers.content import Builder, Content
from moot_knowledge.readers.file_text import decode
from moot_knowledge.readers.flow import Grid, Writer
from moot_knowledge.readers.web import footnotes, main_text, markup, page

PROSE_WORDS = 6


def read(data: bytes, encoding: str | None) -> Iterator[Content]:
    tree = page.parse(decode(data, encoding))
    builder = Builder()
    fields = properties.of_page(tree)
    parts = markup.Walker(builder, footnotes.take({"": tree})).parts(tree)
    chosen = main_text.chosen(tree, parts)
    Writer(builder, sections=True).write(list(compress(parts, chosen)))
    left = [part for part, kept in zip(parts, chosen, strict=True) if not kept]
    prose = [p.text for p in left if not isinstance(p, Grid) and len(p.text.split()) >= PROSE_WORDS]
    for n, text in enumerate(prose):
        builder.unread("side paragraph", "" if n else f"the first is “{one_line(text, 50)}”")
    for part in left:
        if isinstance(part, Grid):
            builder.unread("side table")
    yield builder.content(fields)
