"""One module a format. Each is imported when its first file is met, as some take a while."""

from collections.abc import Iterator
from importlib import import_module

from moot_graph.errors import one_line
from moot_knowledge.readers.content import BadRecord, Content
from moot_knowledge.readers.file_text import Unreadable

MODULES = {
    **dict.fromkeys((".txt", ".text", ".md", ".markdown"), "plain"),
    **dict.fromkeys((".jsonl", ".ndjson"), "records"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "web.article"),
    **dict.fromkeys((".vtt", ".srt"), "subtitles"),
    **dict.fromkeys((".csv", ".tsv"), "delimited"),
    **dict.fromkeys((".xlsx", ".xlsm"), "office.workbook"),
    **dict.fromkeys((".docx", ".docm"), "office.word"),
    **dict.fromkeys((".pptx", ".pptm", ".ppsx"), "office.slides"),
    **dict.fromkeys((".eml", ".mbox"), "mail"),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp"), "image"),
    ".odt": "office.opendocument",
    ".rtf": "office.rtf",
    ".epub": "epub",
    ".pdf": "pdf",
}
FORMATS = (
    "PDF, DOCX, ODT, RTF, PPTX, HTML, EPUB, Markdown, text, e-mail, VTT, SRT, CSV, XLSX"
    ", JSON Lines, PNG, JPEG, TIFF and WebP"
)


def read(suffix: str, data: bytes, encoding: str | None) -> Iterator[Content | BadRecord]:
    reader = import_module(f"{__name__}.{MODULES[suffix]}")
    try:
        yield from reader.read(data, encoding)
    except Unreadable:
        raise
    except Exception as error:  # a parser may raise anything at a damaged file
        detail = one_line(error, 100) or type(error).__name__
        raise Unreadable(f"it is corrupt, or not a {suffix} file ({detail})") from error
