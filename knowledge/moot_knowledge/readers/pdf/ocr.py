"""The text in a picture, by RapidOCR. Its models come in its wheel, so nothing is fetched."""

import math
import os
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from statistics import median
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from moot_knowledge.language.detection import UNSPACED
from moot_knowledge.readers.pdf.sheet import ILLEGIBLE, Box, Rule, Run, Sheet, merged

FEWEST_MARKS = 3  # a page with no more is blank
SEARCHED_AREA = 1_600_000  # pixels in which lines of text are looked for
PARAGRAPH_MARKS = 200
BODY_SIZE = 10  # a picture has no scale, so its usual text is taken to have this one
# The least mean confidence in a line and in a short word, and the least in any digit.
SURE_LINE, SURE_WORD, SURE_DIGIT = 0.96, 0.9, 0.6
SHORT = 8  # letters
MOST_SKEW = 0.3  # degrees

Pixels = NDArray[np.uint8]
Corners = NDArray[np.float32]  # of each line's box, clockwise from the top left


def looks_printed(picture: Image.Image) -> bool:
    """Whether it has a paragraph's worth of marks on an even ground, unlike a photo or a logo."""
    grey = np.asarray(picture.convert("L"))
    tones = np.bincount(grey[grey < 245] // 32, minlength=8)
    if tones.sum() > 0.15 * grey.size and np.sort(tones)[-2:].sum() < 0.7 * tones.sum():
        return False
    return _marks(picture) > PARAGRAPH_MARKS


def _marks(picture: Image.Image) -> int:
    return int(cv2.connectedComponents(_ink(np.asarray(picture)))[0])


def sheet(picture: Image.Image) -> Sheet | None:
    if _marks(picture) <= FEWEST_MARKS:
        return None
    picture, corners = _upright(picture)
    if not len(corners):
        return None
    pixels = np.array(picture)
    heights = corners[:, 3, 1] - corners[:, 0, 1]
    widths = corners[:, 1, 0] - corners[:, 0, 0]
    usual = float(median(np.repeat(heights, np.maximum(1, widths / heights).astype(int))))
    scale = BODY_SIZE / (usual / 1.25)
    ink = _ink(pixels)
    across, down = _rules(ink, usual), _rules(ink.T, usual)
    for at, start, end in down:  # beside a figure, it would be read as a 1
        pixels[int(start) : int(end), max(0, int(at - usual / 10)) : int(at + usual / 10) + 1] = 255
    runs = []
    for order, (box, text) in enumerate(zip(corners, _recognised(pixels, corners), strict=True)):
        (left, top), (right, bottom) = box.min(axis=0).tolist(), box.max(axis=0).tolist()
        height = float(heights[order])
        size = BODY_SIZE * (1 if 0.6 < height / usual < 1.4 else round(height / usual, 1))
        base = (top + bottom) / 2 * scale + 0.3 * size
        inset = min(0.15 * height, (right - left) / 4)
        if text:
            runs.append(
                Run(
                    text,
                    (left + inset) * scale,
                    (right - inset) * scale,
                    base,
                    size,
                    ocr=True,
                    order=order,
                )
            )
    if not any(run.text.strip(ILLEGIBLE) for run in runs):
        return None
    across, down = (
        [Rule(*(n * scale for n in rule)) for rule in rules] for rules in (across, down)
    )
    return Sheet(
        Box(0, 0, picture.width * scale, picture.height * scale), runs, merged(across), merged(down)
    )


@cache
def _engine() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import, and on by default
    from rapidocr import RapidOCR

    # Named outright: left to itself, the library downloads a model that it misses.
    models = files("rapidocr") / "models"
    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.return_word_box": True,  # gives the confidence in each letter
            "Det.model_path": str(models / "PP-OCRv6_det_small.onnx"),
            "Det.limit_side_len": 32,
            "Det.max_candidates": 5000,
            "Rec.model_path": str(models / "PP-OCRv6_rec_small.onnx"),
            "Rec.rec_batch_num": 1,  # a batch is padded to its longest line
        }
    )


def _lines(picture: Image.Image) -> Corners:
    from rapidocr.main import RapidOCRError

    scale = min(1.5, math.sqrt(SEARCHED_AREA / (picture.width * picture.height)))
    size = [max(32, round(side * scale / 32) * 32) for side in picture.size]
    small = np.asarray(picture.resize((size[0], size[1]), Image.Resampling.LANCZOS))
    padding: dict[str, Any] = {}
    try:
        _, found = _engine().detect_and_crop(np.ascontiguousarray(small[..., ::-1]), padding)
    except RapidOCRError:  # it found none
        return np.zeros((0, 4, 2), np.float32)
    boxes = (found.boxes - [0, padding["padding_1"]["top"]]) * np.divide(picture.size, size)
    return np.asarray(boxes, np.float32)


def _upright(picture: Image.Image) -> tuple[Image.Image, Corners]:
    """The picture turned so that its lines run level and the right way up, and those lines."""
    corners = _lines(picture)
    if not len(corners):
        return picture, corners
    extents = np.ptp(corners, axis=1)
    sideways = extents[:, 1].sum() > extents[:, 0].sum()
    longest = corners[np.argsort(-extents.max(axis=1))[:5]]
    # The library's crop sets a sideways line level by a quarter turn to the left.
    crops = [crop[:, : 12 * len(crop)] for crop in _crops(np.asarray(picture), longest)]
    scores = [sum(_read([np.rot90(crop, turns) for crop in crops]).scores) for turns in (0, 2)]
    x, y = (longest[:, 3 if sideways else 1] - longest[:, 0]).T
    skew = float(np.degrees(np.median(np.arctan2(-x, y) if sideways else np.arctan2(y, x))))
    angle = 90 * sideways + 180 * (scores[1] > scores[0]) + (skew if abs(skew) > MOST_SKEW else 0)
    if not angle:
        return picture, corners
    picture = picture.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    return picture, _lines(picture)


def _crops(pixels: Pixels, corners: Corners) -> list[Pixels]:
    return [crop[..., ::-1] for crop in _engine().crop_text_regions(pixels, corners)]


def _read(crops: Sequence[Pixels]) -> Any:
    return _engine().recognize_txt([np.ascontiguousarray(crop) for crop in crops])


def _recognised(pixels: Pixels, corners: Corners) -> Iterator[str]:
    # A box is widened a little: it may have missed a minus, and a lone digit is taken for sideways.
    reach = 0.2 * (corners[:, 3, 1] - corners[:, 0, 1])
    wider = corners.copy()
    wider[:, :, 0] += np.outer(reach, [-1, 1, 1, -1])
    crops = _crops(pixels, wider)
    found = _read(crops)
    for crop, text, score, words in zip(
        crops, found.txts, found.scores, found.word_results, strict=True
    ):
        letters = (
            ILLEGIBLE if letter.isdigit() and sure < SURE_DIGIT else letter
            for letter, sure in zip(text, words.confs, strict=False)
        )
        sure = score >= (SURE_LINE if len(text) > SHORT else SURE_WORD)
        yield (
            " ".join("".join(letters).split())
            if not text or (sure and not _is_struck(crop, text))
            else ILLEGIBLE
        )


def _ink(pixels: Pixels) -> Pixels:
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    if grey.mean() < 90:  # light letters on a dark screen
        grey = 255 - grey
    ink = cv2.adaptiveThreshold(
        grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 31, 25
    )
    return np.asarray(ink, np.uint8)


def _strokes(ink: NDArray[Any], length: float) -> list[list[int]]:
    """The left, top, width and height of each level stroke that is so long or longer."""
    level = np.ones((1, int(length) | 1), np.uint8)
    found = cv2.morphologyEx(np.ascontiguousarray(ink), cv2.MORPH_OPEN, level)
    boxes: list[list[int]] = cv2.connectedComponentsWithStats(found)[2][1:, :4].tolist()
    return boxes


def _rules(ink: Pixels, height: float) -> list[Rule]:
    """The level lines that are longer than any stroke of a letter."""
    return [
        Rule(y + high / 2, x, x + wide)
        for x, y, wide, high in _strokes(ink, 1.3 * height)
        if high < 0.16 * height
    ]


def _is_struck(crop: Pixels, text: str) -> bool:
    """Whether a thin stroke runs through letters. One Chinese character may hold such a stroke."""
    grey = cv2.cvtColor(np.ascontiguousarray(crop), cv2.COLOR_BGR2GRAY)
    ink = cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]
    height = len(ink)
    for x, y, wide, high in _strokes(ink, height * (1.3 if UNSPACED.search(text) else 0.65)):
        middle = (y + high / 2) / height
        if 0.4 < middle < 0.62 and high <= height / 5:
            # A dash has no ink above or below it, and a blot has little else.
            beside = [
                ink[int((middle + step) * height), x : x + wide].mean() for step in (-0.15, 0.15)
            ]
            if min(beside) > 0.12 and max(beside) < 0.7:
                return True
    return False
