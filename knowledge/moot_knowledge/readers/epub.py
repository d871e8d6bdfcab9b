"""EPUB: the chapters in reading order."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from moot_knowledge.readers import archives, markup, properties
from moot_knowledge.readers.content import Builder, Content
from moot_knowledge.readers.file_text import Unreadable

ENCRYPTION = "META-INF/encryption.xml"


def read(data: bytes, encoding: str | None) -> Iterator[Content]:
    builder = Builder()
    walker = markup.Walker(builder)
    with ZipFile(archives.checked(data)) as book:
        place = (
            _xml(book, "META-INF/container.xml").findall(".//{*}rootfile")[0].attrib["full-path"]
        )
        package = _xml(book, place)
        chapters = list(_chapters(package, posixpath.dirname(place)))
        if _encrypted(book).intersection(chapters):  # fonts alone often are
            raise Unreadable("it is encrypted (DRM). Use a copy without it")
        for chapter in chapters:
            for body in markup.parse(book.read(chapter), None).findall("body"):
                walker.walk(body)
    title, publisher, creator, date = (
        package.findtext(f"{{*}}metadata//{{*}}{name}")
        for name in ("title", "publisher", "creator", "date")
    )
    yield builder.content(properties.fields(title, publisher or creator, date))


def _xml(book: ZipFile, name: str) -> etree._Element:
    return etree.fromstring(book.read(name), etree.XMLParser(resolve_entities=False))


def _chapters(package: etree._Element, folder: str) -> Iterator[str]:
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    for reference in package.iterfind("{*}spine/{*}itemref"):
        item = items[reference.get("idref")]
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split():
            yield posixpath.normpath(posixpath.join(folder, unquote(item.attrib["href"])))


def _encrypted(book: ZipFile) -> set[str]:
    if ENCRYPTION not in book.namelist():
        return set()
    references = _xml(book, ENCRYPTION).iterfind(".//{*}CipherReference")
    return {unquote(reference.get("URI", "")) for reference in references}
