"""PDF: each page's lines, in reading order, with their place and size."""

import io
import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LAParams, LTChar, LTFigure, LTItem, LTPage, LTTextBox, LTTextLine
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import resolve1
from pdfminer.utils import decode_text

from moot_graph.errors import one_line
from moot_knowledge.ingestion.metadata import Fields
from moot_knowledge.readers import archives, properties
from moot_knowledge.readers.content import MAX_CHARACTERS, TOO_LONG, Content, raised
from moot_knowledge.readers.file_text import Unreadable, clean
from moot_knowledge.readers.reflow import Line, reflow

# It logs each flaw that it survives.
logging.getLogger("pdfminer").addHandler(logging.NullHandler())
MAX_PAGES = 2000
LIGATURE = re.compile("[\ufb00-\ufb06]")


def read(data: bytes, encoding: str | None) -> Iterator[Content]:
    try:
        document = PDFDocument(PDFParser(io.BytesIO(data)))
    except PDFEncryptionError as error:
        raise Unreadable(archives.ENCRYPTED) from error
    pages = list(islice(PDFPage.create_pages(document), MAX_PAGES + 1))
    if len(pages) > MAX_PAGES:
        raise Unreadable(f"it is too large: over {MAX_PAGES:,} pages. Split it")
    if not pages:
        raise Unreadable("it is corrupt: no page was found in it")
    lines: list[Line] = []
    pictures: list[str] = []
    characters = 0
    for number, page in enumerate(_layouts(pages), 1):
        found = list(_lines(page, number))
        lines += found
        if not found and any(isinstance(item, LTFigure) for item in page):
            pictures.append(str(number))
        if (characters := characters + sum(len(line.text) for line in found)) > MAX_CHARACTERS:
            raise Unreadable(TOO_LONG)
    if not lines:
        raise Unreadable("it has no text, as a scan has none. Run OCR on it first")
    note = f"there is a picture but no text on page {one_line(', '.join(pictures), 60)}"
    yield replace(reflow(lines).content(_properties(document)), note=note if pictures else None)


def _layouts(pages: Iterable[PDFPage]) -> Iterator[LTPage]:
    resources = PDFResourceManager()
    device = PDFPageAggregator(resources, laparams=LAParams(all_texts=True))
    interpreter = PDFPageInterpreter(resources, device)
    for page in pages:
        interpreter.process_page(page)
        yield device.get_result()


def _boxes(items: Iterable[LTItem]) -> Iterator[LTTextBox]:
    for item in items:
        if isinstance(item, LTTextBox):
            yield item
        elif isinstance(item, LTFigure):
            yield from _boxes(item)


def _lines(page: LTPage, number: int) -> Iterator[Line]:
    for index, box in enumerate(_boxes(page)):
        for line in box:
            letters = [c for c in line if isinstance(c, LTChar) and c.get_text().strip()]
            if not letters or not letters[0].upright:  # a stamp up the margin
                continue
            [(size, _)] = Counter(round(c.size, 1) for c in letters).most_common(1)
            if text := _text(line, size, min(c.y0 for c in letters if round(c.size, 1) == size)):
                yield Line(
                    text=text,
                    page=number,
                    box=index,
                    size=size,
                    bold=all("bold" in str(c.fontname).casefold() for c in letters),
                    left=line.x0,
                    right=letters[-1].x1,
                    edge=box.x1,
                    height=(line.y0 + line.y1) / 2 / (page.height or 1),
                )


def _text(line: LTTextLine, size: float, base: float) -> str:
    text = "".join(
        raised(c.get_text())
        if isinstance(c, LTChar) and c.size < 0.85 * size and c.y0 > base + 0.2 * size
        else c.get_text()
        for c in line
    )
    text = re.sub(r"\(cid:\d+\)", "\ufffd", clean(text))  # a glyph that the font does not name
    text = LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return "" if text.count("\ufffd") > len(text) / 2 else " ".join(text.split())


def _properties(document: PDFDocument) -> Fields:
    given = {key: resolve1(value) for info in document.info for key, value in info.items()}
    texts = {key: decode_text(value) for key, value in given.items() if isinstance(value, bytes)}
    day = re.match(r"(?:D:)?(\d{4})(\d\d)?(\d\d)?", texts.get("CreationDate", ""))
    date = day and "-".join(filter(None, day.groups()))
    return properties.fields(texts.get("Title"), texts.get("Author"), date)
