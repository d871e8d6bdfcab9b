"""A paragraph's text as a reader sees it: without what is struck out or hidden."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from moot_knowledge.readers import symbols
from moot_knowledge.readers.content import CUT, GAP, HIDDEN, SPACED, STRUCK, Builder, mended, raised

# A picture counts only inside a sentence, where it may stand for a sign or a formula.
INSIDE = re.compile(rf"(?<=[^\s.!?:。！？{GAP}])\s?{GAP}[\s{GAP}]*+(?=[^\W_]|[.,;%])")


class Look(NamedTuple):
    struck: bool = False
    hidden: bool = False
    raised: bool = False
    bold: bool = False
    font: str = ""

    @property
    def gone(self) -> bool:
        return self.struck or self.hidden


Run = tuple[str, Look]


def joined(builder: Builder, runs: Iterable[Run], place: str = "") -> str:
    """`builder` is told what was left out."""
    pieces = []
    for (hidden, struck, up), group in groupby(runs, _treatment):
        if hidden or struck:
            text = "".join(text for text, _ in group)
            if text.strip():
                builder.unread(HIDDEN if hidden else STRUCK, place)
            pieces.append(SPACED if text != text.strip() else CUT)
        else:
            text = "".join(symbols.drawn(text, look.font) for text, look in group)
            pieces.append(raised(text) if up else text)
    text = builder.unstroked("".join(pieces))
    if GAP in text:
        text = INSIDE.sub(f" […]{SPACED} ", text).replace(GAP, SPACED)
    return mended(text)


def is_bold(runs: Iterable[Run]) -> bool:
    return {look.bold for text, look in runs if text.strip() and not look.gone} == {True}


def _treatment(run: Run) -> tuple[bool, bool, bool]:
    _, look = run
    return look.hidden, look.struck and not look.hidden, look.raised and not look.gone
