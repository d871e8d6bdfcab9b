"""Whether a hyphen at a line's end belongs to its word. The document's own words tell."""

import re
from collections.abc import Sequence
from itertools import pairwise

from moot_knowledge.language.detection import joint

BROKEN, REST = re.compile(r"(\w+)[-‐]$"), re.compile(r"\w+")
ENOUGH_WORDS = 300  # to show whether a document breaks words at all


class Hyphens:
    def __init__(self, lines: Sequence[str]) -> None:
        self._words: set[str] = set()
        breaks = []
        halved = False
        for line, below in pairwise([*lines, ""]):
            found = re.findall(r"\w+(?:-\w+)*", line.casefold())
            start, halved = halved, line.endswith(("-", "‐"))
            self._words.update(found[start : len(found) - halved])
            if halved and found and (rest := REST.match(below)):
                breaks.append(found[-1] + rest[0])
        self._breaks_words = (
            len(self._words) < ENOUGH_WORDS
            or len(breaks) > len(lines) / 25
            or any(word in self._words for word in breaks)
        )

    def unwrap(self, above: str, below: str) -> tuple[str, str]:
        """`above` as it was before it was wrapped, and what joins it to `below`."""
        if above.endswith("\xad"):
            return above[:-1], ""
        broken, rest = BROKEN.search(above), REST.match(below)
        if not broken or not rest:
            signed = above.endswith(" −") and below[:1].isdigit()
            return above, "" if signed or re.search(r"\w[–—/]$", above) else joint(above, below)
        start, end = broken[1].casefold(), rest[0].casefold()
        if end in ("and", "or", "und", "oder"):  # "short- and long-term"
            return above, " "
        words = self._words
        compound = f"{start}-{end}" in words or (start + end not in words and {start, end} <= words)
        keep = compound or not (self._breaks_words and start.isalpha() and rest[0].islower())
        return above if keep else above[:-1], ""
