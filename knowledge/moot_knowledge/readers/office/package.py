"""The parts of a DOCX, XLSX or PPTX file, and how they refer to each other."""

import posixpath
from typing import IO, NamedTuple
from urllib.parse import unquote
from zipfile import ZipFile

from lxml.etree import _Element as Element

from moot_knowledge.ingestion.metadata import Fields
from moot_knowledge.readers import archives, elements, properties
from moot_knowledge.readers.elements import attribute, tag
from moot_knowledge.readers.file_text import Unreadable

# What a drawing holds, by the element that shows it.
DRAWN = {
    "chart": "chart",
    "relIds": "diagram",
    "OLEObject": "embedded object",
    "oleObj": "embedded object",
    "control": "embedded object",
    "videoFile": "recording",
    "audioFile": "recording",
    "blip": "picture",
    "imagedata": "picture",
}


class Link(NamedTuple):
    kind: str
    part: str


class Package:
    def __init__(self, data: bytes, root: str, streamed: int = 0) -> None:
        """`root` is the main part's element. `streamed` more bytes may be unpacked by `open`."""
        self._archive = ZipFile(archives.checked(data, streamed))
        self._members = {
            m.filename.replace("\\", "/").casefold(): m for m in self._archive.filelist
        }
        self._parsed = 0
        [self.name] = self.linked("", "officeDocument")
        self.main = self.xml(self.name)
        if tag(self.main) != root:
            raise ValueError(f"it holds a {tag(self.main)}")

    def open(self, part: str) -> IO[bytes]:
        return self._archive.open(self._members[part.casefold()])

    def xml(self, part: str) -> Element:
        self.spend(self._members[part.casefold()].file_size)
        with self.open(part) as stream:
            return elements.parse(stream.read())

    def spend(self, size: int) -> None:
        """Counts the bytes that are parsed, as one part may be named many times."""
        self._parsed += size
        if self._parsed > archives.MAX_UNPACKED_BYTES:
            raise Unreadable(archives.too_large(archives.MAX_UNPACKED_BYTES))

    def links(self, part: str) -> dict[str, Link]:
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        found = {}
        for link in self.xml(listing) if listing.casefold() in self._members else ():
            target = posixpath.join("/", folder, unquote(link.get("Target", "")))
            if (target := posixpath.normpath(target).lstrip("/")).casefold() in self._members:
                found[link.get("Id", "")] = Link(posixpath.basename(link.get("Type", "")), target)
        return found

    def linked(self, part: str, kind: str) -> list[str]:
        return [link.part for link in self.links(part).values() if link.kind == kind]

    def children(self, part: str, kind: str) -> list[Element]:
        """What the parts of that kind hold at their top."""
        return [child for name in self.linked(part, kind) for child in self.xml(name)]

    def fields(self) -> Fields:
        titles = (e.text for e in self.children("", "core-properties") if tag(e) == "title")
        return properties.fields(next(titles, None))


def drawn(element: Element) -> str | None:
    """What to call a drawing in the report. A bare line or shape has no name."""
    names = {tag(each) for each in element.iter()}
    return next((kind for name, kind in DRAWN.items() if name in names), None)


def switch(element: Element | None, usual: bool = False) -> bool:
    """An element such as `<strike/>` is on unless its value says otherwise."""
    if element is None:
        return usual
    return attribute(element, "val") not in ("0", "false", "off")


def flag(element: Element | None, name: str) -> bool:
    return attribute(element, name) in ("1", "true")
