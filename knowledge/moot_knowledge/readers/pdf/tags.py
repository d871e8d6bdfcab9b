"""The tables that a tagged PDF declares, as Word, browsers and Typst write them."""

from collections.abc import Iterator
from ctypes import c_float, create_string_buffer
from typing import Any

from pypdfium2 import PdfPage, raw

from moot_knowledge.readers.pdf.sheet import Tagged

MOST_DEPTH = 60
MOST_SPAN = 1000


def tagged(page: PdfPage) -> tuple[list[list[list[Tagged]]], dict[int, int]]:
    """The page's tables, and the cell that each piece of marked content belongs to."""
    tree = raw.FPDF_StructTree_GetForPage(page)
    if not tree:
        return [], {}
    count = raw.FPDF_StructTree_CountChildren(tree)
    roots = [raw.FPDF_StructTree_GetChildAtIndex(tree, n) for n in range(count)]
    tables: list[list[list[Tagged]]] = []
    cells: dict[int, int] = {}
    key = 0
    for table in _named(roots, "Table"):
        if any(_named(_children(table), "Table")):  # it lays out a page
            continue
        tables.append([])
        for row in _named(_children(table), "TR"):
            tables[-1].append([])
            for cell in _children(row):
                key += 1
                if not cell:  # it has nothing on this page
                    tables[-1][-1].append(Tagged(key, False, 1, 1))
                    continue
                spans = _span(cell, b"RowSpan"), _span(cell, b"ColSpan")
                tables[-1][-1].append(Tagged(key, _kind(cell) == "TH", *spans))
                cells |= dict.fromkeys(_marked(cell), key)
    raw.FPDF_StructTree_Close(tree)
    return tables, cells


def _kind(element: Any) -> str:
    name = create_string_buffer(64)
    raw.FPDF_StructElement_GetType(element, name, len(name))
    return name.raw.decode("utf-16-le", "replace").rstrip("\0")


def _children(element: Any) -> list[Any]:
    count = raw.FPDF_StructElement_CountChildren(element)
    return [raw.FPDF_StructElement_GetChildAtIndex(element, n) for n in range(count)]


def _named(elements: list[Any], kind: str, depth: int = 0) -> Iterator[Any]:
    for element in filter(None, elements):  # one on another page is null
        if _kind(element) == kind:
            yield element
        elif depth < MOST_DEPTH:
            yield from _named(_children(element), kind, depth + 1)


def _marked(element: Any, depth: int = 0) -> Iterator[int]:
    for n, child in enumerate(_children(element) if depth < MOST_DEPTH else ()):
        if child:
            yield from _marked(child, depth + 1)
        elif (mark := raw.FPDF_StructElement_GetChildMarkedContentID(element, n)) >= 0:
            yield mark


def _span(cell: Any, name: bytes) -> int:
    span = c_float(1)
    for n in range(raw.FPDF_StructElement_GetAttributeCount(cell)):
        attributes = raw.FPDF_StructElement_GetAttributeAtIndex(cell, n)
        if value := raw.FPDF_StructElement_Attr_GetValue(attributes, name):
            raw.FPDF_StructElement_Attr_GetNumberValue(value, span)
    return min(max(1, int(span.value)), MOST_SPAN)
