"""DOCX: paragraphs and tables in their order, with tracked changes accepted."""

from collections.abc import Iterator
from typing import Any

import docx
from docx.table import Table

from moot_knowledge.readers import archives, properties, tables
from moot_knowledge.readers.blocks import Shape
from moot_knowledge.readers.content import Builder, Content, raised

# python-docx's own iterators pass over content controls and tracked insertions.
BLOCKS = ".//*[self::w:p or self::w:tbl][not(ancestor::w:tbl or ancestor::w:p)]"
RUNS = ".//w:r[not(ancestor::w:txbxContent or ancestor::w:moveFrom or ancestor::w:del)]"
STYLES: dict[str, Shape] = {
    **dict.fromkeys(("heading", "title", "subtitle", "toc", "bibliography"), "heading"),
    **dict.fromkeys(("quote", "intense quote"), "quote"),
    "list": "item",
}


def read(data: bytes, encoding: str | None) -> Iterator[Content]:
    document = docx.Document(archives.checked(data))
    styles = {style.style_id: (style.name or "").casefold() for style in document.styles}
    builder = Builder()
    count = 0
    for element in document.element.body.xpath(BLOCKS):
        if element.tag.endswith("}tbl"):
            count += 1
            tables.add(builder, _rows(Table(element, document)), f"table {count}")
            builder.mark()
        else:
            builder.add(_shape(element, styles.get(element.style, "")), _text(element))
    about = document.core_properties
    yield builder.content(properties.fields(about.title, about.author, about.created))


def _shape(paragraph: Any, style: str) -> Shape:
    plain: Shape = "item" if paragraph.xpath("w:pPr/w:numPr") else "paragraph"
    return next((shape for name, shape in STYLES.items() if style.startswith(name)), plain)


def _text(paragraph: Any) -> str:
    return "".join(
        raised(run.text) if run.xpath("w:rPr/w:vertAlign[@w:val='superscript']") else run.text
        for run in paragraph.xpath(RUNS)
        if not run.xpath("w:rPr/w:vanish[not(@w:val='0' or @w:val='false')]")
    )


def _rows(table: Table) -> Iterator[list[str]]:
    for row in table.rows:
        cells = [" ".join(map(_text, cell._tc.xpath(".//w:p"))) for cell in row.cells]
        # A merged cell is given once for each column. Across the whole table it is a title.
        merged = len({cell._tc for cell in row.cells}) == 1
        yield cells[:1] if merged else [""] * row.grid_cols_before + cells
