"""Speech written down without full stops, as automatic transcripts are, in pieces to cite."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from moot_knowledge.readers.blocks import MAX_SENTENCE

SHORTEST, LONGEST = 120, 400
BLOCKS_SAMPLED = 200
STOP = re.compile(r"[.!?](?:\W|$)|[。！？]")
CLAUSE_MARK = re.compile(r"[,;，；、]")
# Where a piece ends, the best first. Words only choose among places: nothing is dropped.
BREAKS = tuple(
    map(
        re.compile,
        (
            r"\s+(?=(?:so|but|and (?:then|so|we|i|it|they|the)|now|also|aber|und dann)\s)",
            r"(?<=[^\W\d][,;，；])",
            r"(?<=\D)\n(?=\D)",
            r"(?<=[^\W\d]{5})\s+(?=[^\W\d])",  # after no figure, and no short word such as "not"
            r"\s+|(?<=[\u3400-\u9fff])(?=[\u3400-\u9fff])",
        ),
    )
)


def is_all_of(paragraphs: Sequence[str]) -> bool:
    sample = " ".join(text[:MAX_SENTENCE] for text in islice(paragraphs, BLOCKS_SAMPLED))
    return len(STOP.findall(sample)) * MAX_SENTENCE < len(sample)


def runs_on(text: str, spoken: bool) -> bool:
    """A long sentence that is written as one is left whole: a piece could lose its condition."""
    if len(text) <= (LONGEST if spoken else MAX_SENTENCE):
        return False
    ends = STOP.search(text, len(text) - 3) or text[-1] in ";:"
    return not (ends and len(CLAUSE_MARK.findall(text)) * LONGEST >= len(text))


def pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > LONGEST:
        window = (start + SHORTEST, min(start + LONGEST, end - SHORTEST))
        places = ([found.end() for found in one.finditer(text, *window)] for one in BREAKS)
        if not (best := next(filter(None, places), None)):
            break  # it is not words
        yield start, start + len(text[start : best[-1]].rstrip())
        start = best[-1]
        while start < end and text[start].isspace():
            start += 1
    if start < end:
        yield start, end
