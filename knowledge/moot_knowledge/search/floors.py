"""Cosines mean something else in each model, so each has its own floors: `benchmarks/floors.py`."""

import logging
from functools import cache
from typing import NamedTuple

log = logging.getLogger("moot")


class Floors(NamedTuple):
    relevance: float  # the nearest sentence must reach it, or the documents miss the question
    focus: float  # every sentence that a search returns must reach it


MINILM = Floors(relevance=0.45, focus=0.3)
# These two share a relevance floor, which a debate records before its language is known.
CALIBRATED = {
    "all-MiniLM-L6-v2": MINILM,
    "paraphrase-multilingual-MiniLM-L12-v2": Floors(relevance=0.45, focus=0.2),
}


def default_floor(model: str) -> float:
    return _floors(model).relevance


def default_focus(model: str) -> float:
    return _floors(model).focus


@cache
def _floors(model: str) -> Floors:
    if found := CALIBRATED.get(model.removeprefix("sentence-transformers/")):
        return found
    log.warning(
        "No cosine floors are calibrated for %s, so MiniLM's apply. "
        "Set MOOT_FOCUS and MOOT_RULES__RELEVANCE_FLOOR to your own.",
        model,
    )
    return MINILM
