"""EPUB: the chapters in reading order."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree
from lxml.html import HtmlElement

from moot_knowledge.readers import archives, elements, properties
from moot_knowledge.readers.content import Builder, Content
from moot_knowledge.readers.file_text import Unreadable, decode
from moot_knowledge.readers.flow import Writer
from moot_knowledge.readers.web import footnotes, markup, page

ENCRYPTION = "META-INF/encryption.xml"


def read(data: bytes, encoding: str | None) -> Iterator[Content]:
    with ZipFile(archives.checked(data)) as book:
        container = elements.parse(book.read("META-INF/container.xml"))
        place = container.findall(".//{*}rootfile")[0].attrib["full-path"]
        package = elements.parse(book.read(place))
        chapters = list(_chapters(package, posixpath.dirname(place)))
        if _encrypted(book).intersection(chapters):  # fonts alone often are
            raise Unreadable("it is encrypted (DRM). Use a copy without it")
        names = (name for name in book.namelist() if name.endswith(".css"))
        sheets = {name: book.read(name).decode(errors="replace") for name in names}
        pages = {name: _page(book, name, sheets) for name in dict.fromkeys(chapters)}
    builder = Builder()
    walker = markup.Walker(builder, footnotes.take(pages))
    writer = Writer(builder, sections=True)
    for tree in pages.values():
        writer.write(walker.parts(tree))
    title, publisher = (
        package.findtext(f"{{*}}metadata//{{*}}{name}") for name in ("title", "publisher")
    )
    dates = package.iterfind("{*}metadata//{*}date")
    published = (d.text for d in dates if elements.attribute(d, "event") in ("", "publication"))
    # With no publisher it is a transcription, and the date is that of the e-book, not of the text.
    day = next(published, None) if publisher else None
    yield builder.content(properties.fields(title, publisher, day))


def _page(book: ZipFile, name: str, sheets: dict[str, str]) -> HtmlElement:
    text = decode(book.read(name))
    linked = (css for path, css in sheets.items() if posixpath.basename(path) in text)
    return page.parse(text, linked)


def _chapters(package: etree._Element, folder: str) -> Iterator[str]:
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    for reference in package.iterfind("{*}spine/{*}itemref"):
        item = items[reference.get("idref")]
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split():
            yield posixpath.normpath(posixpath.join(folder, unquote(item.attrib["href"])))


def _encrypted(book: ZipFile) -> set[str]:
    if ENCRYPTION not in book.namelist():
        return set()
    references = elements.parse(book.read(ENCRYPTION)).iterfind(".//{*}CipherReference")
    return {unquote(reference.get("URI", "")) for reference in references}
