"""Small files in each format, made as the programs that users have would make them."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from moot_knowledge import readers

PICTURE = "picture"


def content(suffix, data):
    [found] = readers.read(suffix, data.encode() if isinstance(data, str) else data, None)
    return found


def said(found, *shapes):
    """The text of each block, or of those with one of these shapes."""
    return [found.text[b.start : b.end] for b in found.blocks if not shapes or b.shape in shapes]


def saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def zipped(members):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return buffer.getvalue()


def column(lines, x=72, y=720, size=11, font="Helvetica"):
    return [(x, y - 1.2 * size * n, size, font, line) for n, line in enumerate(lines)]


def pdf(*pages, author=None, **options):
    """A page is `PICTURE`, or a list of lines as `column` gives them."""
    buffer = io.BytesIO()
    canvas = Canvas(buffer, **options)
    if author:
        canvas.setAuthor(author)
    for page in pages:
        if page == PICTURE:
            canvas.drawImage(ImageReader(Image.new("L", (40, 40))), 0, 0, 500, 700)
        for x, y, size, font, line in () if page == PICTURE else page:
            canvas.setFont(font, size)
            canvas.drawString(x, y, line)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def epub(chapters, extra=None):
    """`chapters` are in reading order, and are stored the other way round."""
    items = "".join(
        f'<item id="c{n}" href="text/c%20{n}.xhtml" media-type="application/xhtml+xml"/>'
        for n in reversed(range(len(chapters)))
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(chapters)))
    pages = {
        f"book/text/c {n}.xhtml": '<?xml version="1.0" encoding="utf-8"?>'
        f'<html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body>{body}</body></html>'
        for n, body in reversed(list(enumerate(chapters)))
    }
    return zipped(
        {
            "META-INF/container.xml": "<container><rootfiles>"
            '<rootfile full-path="book/book.opf"/></rootfiles></container>',
            "book/book.opf": '<package xmlns="http://www.idpf.org/2007/opf">'
            '<metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>Bags</dc:title>'
            "<dc:publisher>Harbour Press</dc:publisher><dc:date>2021-05</dc:date></metadata>"
            f"<manifest>{items}</manifest><spine>{spine}</spine></package>",
            **pages,
            **(extra or {}),
        }
    )
