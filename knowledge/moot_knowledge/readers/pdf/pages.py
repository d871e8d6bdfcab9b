"""Puts a file's pages together, and names what was not read on each."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from PIL.Image import Image

from moot_knowledge.readers import progress
from moot_knowledge.readers.content import MAX_CHARACTERS, TOO_LONG, Builder
from moot_knowledge.readers.file_text import Unreadable
from moot_knowledge.readers.pdf.layout import Line, laid_out
from moot_knowledge.readers.pdf.reflow import reflow
from moot_knowledge.readers.pdf.sheet import ILLEGIBLE, Page, Sheet, Table

MAX_PAGES = 2000
STAMPED = 100  # letters. A page with more is itself text, and its picture may be mere art


def gather(pages: Iterable[Page], count: int) -> Builder:
    if count > MAX_PAGES:
        raise Unreadable(f"it is too large: over {MAX_PAGES:,} pages. Split it")
    builder = Builder()
    items: list[Line | Table] = []
    blank, illegible = [], []
    characters = 0
    for number, (sheets, unread, picture) in enumerate(pages, 1):
        if picture and (scanned := _scanned(picture, sheets)):
            sheets = sorted(
                [scanned, *sheets], key=lambda sheet: -sum(len(run.text) for run in sheet.runs)
            )
        elif picture and not sheets:
            blank.append(number)
        elif picture:
            unread = [*unread, "picture"]
        for kind in unread:
            builder.unread(kind, f"page {number}")
        texts = [run.text for sheet in sheets for run in sheet.runs]
        if any(ILLEGIBLE in text for text in texts):
            illegible.append(number)
        if (characters := characters + sum(map(len, texts))) > MAX_CHARACTERS:
            raise Unreadable(TOO_LONG)
        awaited = any(isinstance(item, Table) for item in items[-6:])
        for n, sheet in enumerate(sheets):
            items += laid_out(sheet, number, n > 0, awaited)
        progress.listener.get()(number / count)
    if not items:
        cause = builder.content().note or "OCR makes out none"
        raise Unreadable(f"it has no text to quote: {cause}")
    if blank:
        builder.note(f"there is a picture but no text on {_listed(blank)}")
    if illegible:
        builder.note(f"some text on {_listed(illegible)} is illegible, and is not quoted")
    reflow(items, builder)
    return builder


def _scanned(picture: Image, sheets: Sequence[Sheet]) -> Sheet | None:
    from moot_knowledge.readers.pdf import ocr  # slow to import, and most PDFs need none

    typed = sum(len(run.text) for sheet in sheets for run in sheet.runs) > STAMPED
    return None if typed and not ocr.looks_printed(picture) else ocr.sheet(picture)


def _listed(pages: list[int]) -> str:
    spans = [
        [page for _, page in span]
        for _, span in groupby(enumerate(pages), lambda pair: pair[1] - pair[0])
    ]
    named = (f"{span[0]} to {span[-1]}" if len(span) > 1 else str(span[0]) for span in spans)
    return f"page{'s' * (len(pages) > 1)} {', '.join(named)}"
