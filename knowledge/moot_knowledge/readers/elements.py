"""XML by local names, since Strict and ordinary Office files differ only in namespaces."""

from lxml import etree
from lxml.etree import _Element as Element


def parse(data: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(data, parser)


def tag(element: Element) -> str:
    return str(element.tag).rpartition("}")[2].rpartition(":")[2]


def attribute(element: Element | None, name: str) -> str:
    """One with a namespace goes before one without."""
    if element is None:
        return ""
    ending = f"}}{name}"
    return next((v for k, v in element.items() if k.endswith(ending)), element.get(name, ""))


def find(element: Element | None, path: str) -> Element | None:
    return None if element is None else element.find("{*}" + path.replace("/", "/{*}"))


def count(text: str | None, usual: int = 1) -> int:
    return int(text) if text and text.strip().isdecimal() and len(text) < 10 else usual
