"""PDF. `page` finds what is printed, `layout` orders it, and `reflow` makes paragraphs of it."""

from collections.abc import Generator, Iterator
from contextlib import closing
from threading import Lock

from pypdfium2 import PdfDocument, PdfiumError, raw

from moot_knowledge.readers import archives, properties
from moot_knowledge.readers.content import Content
from moot_knowledge.readers.file_text import Unreadable
from moot_knowledge.readers.pdf.page import printed
from moot_knowledge.readers.pdf.pages import gather
from moot_knowledge.readers.pdf.sheet import Page

PAGES_PER_OPENING = 25
PDFIUM = Lock()  # it must not run on two threads at once, even for different files


def read(data: bytes, encoding: str | None) -> Iterator[Content]:
    with PDFIUM, closing(_opened(data)) as document:
        count, title = len(document), document.get_metadata_value("Title")
    with closing(_pages(data, count)) as pages:
        builder = gather(pages, count)
    yield builder.content(properties.fields(title))


def _opened(data: bytes) -> PdfDocument:
    try:
        return PdfDocument(data)
    except PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Unreadable(archives.ENCRYPTED) from error
        raise


def _pages(data: bytes, count: int) -> Generator[Page, None, None]:
    # An open file keeps every font and picture that its pages have used.
    for start in range(0, count, PAGES_PER_OPENING):
        with PDFIUM:
            document = _opened(data)
        try:
            for n in range(start, min(count, start + PAGES_PER_OPENING)):
                yield _page(document, n)
        finally:
            with PDFIUM:
                document.close()


def _page(document: PdfDocument, n: int) -> Page:
    try:
        with PDFIUM, closing(document[n]) as page:
            return printed(page)
    except PdfiumError:
        return Page([], ["damaged page"])
