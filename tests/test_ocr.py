"""Scans and photographs. OCR is slow, so the pictures are few and small."""

import io

import pypdfium2
import pytest
from PIL import ExifTags, Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from files import column, pdf
from moot_knowledge import readers
from moot_knowledge.readers import image
from moot_knowledge.readers.file_text import Unreadable

SIZE = (220, 64)


def scan(*lines):
    data = pdf(column(lines, x=10, y=46, size=10), pagesize=SIZE)
    return pypdfium2.PdfDocument(data)[0].render(2).to_pil().convert("L")


def stored(picture, form, **options):
    buffer = io.BytesIO()
    picture.save(buffer, form, **options)
    return buffer.getvalue()


def test_a_scan_under_a_stamp_is_read_less_its_struck_line():
    picture = scan("The weir was raised by 2.5 m in 1987.", "The old sluice is kept for a year.")
    picture.paste(0, (20, 54, 310, 56))
    buffer = io.BytesIO()
    canvas = Canvas(buffer, pagesize=SIZE)
    canvas.drawImage(ImageReader(picture), 0, 0, *SIZE)
    canvas.drawString(140, 8, "Received")
    canvas.save()
    [content] = readers.read(".pdf", buffer.getvalue(), None)
    assert [(content.text[b.start : b.end], b.ocr) for b in content.blocks] == [
        ("The weir was raised by 2.5 m in 1987. \ufffd", True),
        ("Received", False),
    ]
    assert content.note == "some text on page 1 is illegible, and is not quoted"


def test_a_sideways_tiff_is_read_with_its_page_and_a_blank_one_is_named():
    lines = ["Die Gebühr für größere Fähren fiel im", "letzten Jahr um 12 Prozent."]
    sideways = scan(*lines).rotate(92, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    data = stored(Image.new("1", (99, 99), 1), "TIFF", save_all=True, append_images=[sideways])
    [content] = readers.read(".tif", data, None)
    assert (content.text, content.marks[0].page) == (" ".join(lines), 2)
    assert content.note == "there is a picture but no text on page 1"


def test_ocr_is_given_a_picture_as_a_viewer_shows_it(monkeypatch):
    given = []
    monkeypatch.setattr("moot_knowledge.readers.pdf.ocr.sheet", given.append)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    for data in (
        stored(Image.new("RGB", (20, 40), "white"), "JPEG", exif=exif),
        stored(Image.new("RGBA", (40, 20), (0, 0, 0, 0)), "WEBP", lossless=True),
        stored(Image.new("I;16", (40, 20), 65535), "PNG"),
        stored(Image.new("1", (40, 10), 1), "TIFF", dpi=(204, 98)),
    ):
        with pytest.raises(Unreadable, match="it has no text"):
            list(image.read(data, None))
    assert [(one.size, one.getpixel((0, 0))) for one in given] == [((40, 20), (255,) * 3)] * 4


def test_a_picture_is_limited_in_pixels(monkeypatch):
    monkeypatch.setattr(image, "MAX_PIXELS", 99)
    with pytest.raises(Unreadable, match=r"too large.*pixels"):
        list(image.read(stored(Image.new("L", (10, 10)), "PNG"), None))
