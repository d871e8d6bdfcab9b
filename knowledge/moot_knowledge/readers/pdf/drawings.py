"""What a PDF page draws besides its letters: lines, shading, pictures and strokes through text."""

from collections.abc import Iterator
from ctypes import c_float, c_int, c_uint, c_void_p, cast
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from pypdfium2 import PdfMatrix, PdfPage, raw

from moot_knowledge.readers.pdf.sheet import Box

THIN = 3.0  # points
MOST_SEGMENTS = 5000  # a longer path is a chart or a map
WHITE = 250
SEGMENTS_OF_A_LETTER = 12
MOST_DEPTH = 15

Point = tuple[float, float]


class Drawn(NamedTuple):
    box: Box
    layer: int  # a higher one is drawn over a lower one


@dataclass
class Drawings:
    lines: list[Drawn] = field(default_factory=list)
    shades: list[Drawn] = field(default_factory=list)  # coloured rectangles
    covers: list[Drawn] = field(default_factory=list)  # white or black ones, that hide
    pictures: list[Drawn] = field(default_factory=list)
    grounds: list[Box] = field(default_factory=list)  # all that white letters show against
    strikes: list[Box] = field(default_factory=list)  # what a reviewer struck out
    texts: dict[int, tuple[int, Any]] = field(default_factory=dict)  # layer and object, by address
    curves: int = 0  # about how many letters its filled shapes could be
    comments: int = 0


def address(handle: Any) -> int:
    return cast(handle, c_void_p).value or 0


def upright(left: float, bottom: float, right: float, top: float) -> Box:
    """A PDF measures upwards."""
    return Box(left, -top, right, -bottom)


def colour(handle: Any) -> list[int]:
    """Red, green, blue and opacity."""
    values = [c_uint(128) for _ in range(4)]
    raw.FPDFPageObj_GetFillColor(handle, *values)
    return [value.value for value in values]


def drawings(page: PdfPage) -> Drawings:
    found = Drawings()
    count = raw.FPDFPage_CountObjects(page)
    objects = _objects([raw.FPDFPage_GetObject(page, n) for n in range(count)], PdfMatrix(), 0)
    for layer, (handle, kind, matrix) in enumerate(objects):
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            found.texts[address(handle)] = layer, handle
            continue
        edges = [c_float() for _ in range(4)]
        raw.FPDFPageObj_GetBounds(handle, *edges)
        box = upright(*matrix.on_rect(*(edge.value for edge in edges)))
        if kind == raw.FPDF_PAGEOBJ_PATH:
            _path(found, handle, _matrix(handle).multiply(matrix), Drawn(box, layer))
            continue
        found.grounds.append(box)
        if kind == raw.FPDF_PAGEOBJ_IMAGE:  # old drivers draw a rule as a picture
            (found.lines if _is_thin(box) else found.pictures).append(Drawn(box, layer))
    _annotations(found, page)
    return found


def _objects(
    handles: list[Any], matrix: PdfMatrix, depth: int
) -> Iterator[tuple[Any, int, PdfMatrix]]:
    for handle in handles:
        if (kind := raw.FPDFPageObj_GetType(handle)) != raw.FPDF_PAGEOBJ_FORM:
            yield handle, kind, matrix
        elif depth < MOST_DEPTH:
            count = raw.FPDFFormObj_CountObjects(handle)
            inner = [raw.FPDFFormObj_GetObject(handle, n) for n in range(count)]
            yield from _objects(inner, _matrix(handle).multiply(matrix), depth + 1)


def _matrix(handle: Any) -> PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(handle, matrix)
    return PdfMatrix.from_raw(matrix)


def _is_thin(box: Box) -> bool:
    short, long = sorted((box.right - box.left, box.bottom - box.top))
    return short <= THIN and long > max(2 * short, 2)


def _around(points: list[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return upright(min(xs), min(ys), max(xs), max(ys))


def _path(found: Drawings, handle: Any, matrix: PdfMatrix, whole: Drawn) -> None:
    filled, stroked = c_int(), c_int()
    raw.FPDFPath_GetDrawMode(handle, filled, stroked)
    *paint, opacity = colour(handle)
    fills = bool(filled.value and opacity)
    white = min(paint) >= WHITE
    if fills and not white:
        found.grounds.append(whole.box)
    shapes = _shapes(handle, matrix)
    found.curves += raw.FPDFPath_CountSegments(handle) // SEGMENTS_OF_A_LETTER * fills
    for points in shapes:
        sides = [_around([start, end]) for start, end in pairwise(points)]
        drawn = Drawn(_around(points), whole.layer)
        straight = [
            side for side in sides if min(side.right - side.left, side.bottom - side.top) < 1
        ]
        if stroked.value:
            found.lines += [Drawn(side, whole.layer) for side in straight if _is_thin(side)]
        if not fills:
            continue
        if _is_thin(drawn.box):
            found.lines.append(drawn)
        elif len(straight) == len(sides) <= 5:
            if not white:
                found.shades.append(drawn)
            plain = len(shapes) == 1 and (white or not max(paint))
            if plain and not raw.FPDFPageObj_HasTransparency(handle):
                found.covers.append(drawn)


def _shapes(handle: Any, matrix: PdfMatrix) -> list[list[Point]]:
    """A path's chains of straight lines."""
    count = raw.FPDFPath_CountSegments(handle)
    shapes: list[list[Point]] = []
    x, y = c_float(), c_float()
    for n in range(count if count <= MOST_SEGMENTS else 0):
        segment = raw.FPDFPath_GetPathSegment(handle, n)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if not shapes or raw.FPDFPathSegment_GetType(segment) != raw.FPDF_SEGMENT_LINETO:
            shapes.append([])
        shapes[-1].append(matrix.on_point(x.value, y.value))
    return [points for points in shapes if len(points) > 1]


def _annotations(found: Drawings, page: PdfPage) -> None:
    for n in range(raw.FPDFPage_GetAnnotCount(page)):
        handle = raw.FPDFPage_GetAnnot(page, n)
        kind = raw.FPDFAnnot_GetSubtype(handle)
        rect = raw.FS_RECTF()
        raw.FPDFAnnot_GetRect(handle, rect)
        box = _around([(rect.left, rect.top), (rect.right, rect.bottom)])
        if kind in (raw.FPDF_ANNOT_STRIKEOUT, raw.FPDF_ANNOT_REDACT):
            found.strikes += list(_quads(handle)) or [box]
        elif kind in (raw.FPDF_ANNOT_LINE, raw.FPDF_ANNOT_INK) and box.bottom - box.top < 4 * THIN:
            middle = (box.top + box.bottom) / 2
            found.lines.append(Drawn(box._replace(top=middle, bottom=middle), 1 << 30))
        found.comments += kind in (
            raw.FPDF_ANNOT_TEXT,
            raw.FPDF_ANNOT_FREETEXT,
            raw.FPDF_ANNOT_CARET,
        ) or (
            kind == raw.FPDF_ANNOT_WIDGET
            and raw.FPDFAnnot_GetStringValue(handle, b"V", None, 0) > 2
        )
        raw.FPDFPage_CloseAnnot(handle)


def _quads(handle: Any) -> Iterator[Box]:
    quad = raw.FS_QUADPOINTSF()
    for n in range(raw.FPDFAnnot_CountAttachmentPoints(handle)):
        raw.FPDFAnnot_GetAttachmentPoints(handle, n, quad)
        yield _around(
            [(quad.x1, quad.y1), (quad.x2, quad.y2), (quad.x3, quad.y3), (quad.x4, quad.y4)]
        )
