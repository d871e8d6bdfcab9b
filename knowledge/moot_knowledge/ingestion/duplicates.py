"""Finds documents that repeat another's wording, so that they count as the same source."""

import asyncio
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from itertools import islice, tee

import numpy as np
from numpy.typing import NDArray

from moot_graph.storage.store import Row, Store
from moot_knowledge.language.detection import HAN

Sketch = NDArray[np.uint64]

WORD = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")
SHINGLE_WORDS = 4
SKETCH_SIZE = 128
# Two sentences may share most words and report different facts, so a short text must match whole.
MIN_WORDS = 35
COPIED_SHARE = 0.4
MIN_SHARED = 6
# Boilerplate is shared by thousands of documents. A copy is found among the first few.
CANDIDATES = 8


def sketch(text: str) -> bytes:
    """The smallest hashes of the text's runs of words: a fair sample that any two texts share."""
    folded = text.casefold()
    start = list(islice(_words(folded), MIN_WORDS))
    if len(start) < MIN_WORDS:
        return _hash(start)
    copies = tee(_words(folded), SHINGLE_WORDS)
    runs = zip(*(islice(words, n, None) for n, words in enumerate(copies)), strict=False)
    hashes = np.fromiter(map(_hash, runs), dtype="S8").view("<u8")
    return np.unique(hashes)[:SKETCH_SIZE].tobytes()


def _words(text: str) -> Iterator[str]:
    return map(re.Match.group, WORD.finditer(text))


def _hash(words: Sequence[str]) -> bytes:
    return blake2b(" ".join(words).encode(), digest_size=8).digest()


async def settle(store: Store, collection: str) -> None:
    """Gives each copy the source of its original, if the collection changed since the last time."""
    for stale in await store.read("documents/sketches", collection=collection):
        rows: list[Row] = stale["documents"]
        found = await asyncio.to_thread(originals, [row["sketch"] for row in rows])
        copies = [{"id": rows[copy]["id"], "original": rows[n]["id"]} for copy, n in found.items()]
        await store.write(
            "documents/link_copies", collection=collection, revision=stale["revision"], rows=copies
        )


def originals(packed: Sequence[bytes]) -> dict[int, int]:
    """For each copy, the index of its original. The oldest document comes first."""
    sketches = [np.frombuffer(each, "<u8") for each in packed]
    parent = list(range(len(sketches)))

    def root(n: int) -> int:
        while parent[n] != n:
            parent[n] = parent[parent[n]]
            n = parent[n]
        return n

    excerpts = []
    for one, other in _candidates(sketches):
        own, others = _shares(sketches[one], sketches[other])
        if min(own, others) >= COPIED_SHARE:
            first, second = sorted((root(one), root(other)))
            parent[second] = first
        elif max(own, others) >= COPIED_SHARE:
            excerpts.append((one, other) if own > others else (other, one))
    # An excerpt follows one whole only: two reports that quote the same letter stay apart.
    for part, whole in [(root(part), whole) for part, whole in excerpts]:
        if parent[part] == part:
            parent[part] = root(whole)
    return {n: root(n) for n in range(len(parent)) if root(n) != n}


def _candidates(sketches: Sequence[Sketch]) -> Iterator[tuple[int, int]]:
    """Pairs that share a hash, found by sorting and not by comparing all with all."""
    if not sketches:
        return
    hashes = np.concatenate(sketches)
    owners = np.repeat(np.arange(len(sketches), dtype=np.int32), [len(s) for s in sketches])
    owners = owners[np.argsort(hashes, kind="stable")]
    hashes.sort()
    for n, own in enumerate(sketches):
        starts, ends = hashes.searchsorted(own), hashes.searchsorted(own, "right")
        shared: Counter[int] = Counter()
        for at in np.flatnonzero(ends - starts > 1):
            shared.update(owners[starts[at] : min(ends[at], starts[at] + CANDIDATES)].tolist())
        del shared[n]
        for other, count in shared.most_common(CANDIDATES):
            if count >= min(MIN_SHARED, len(own)):
                yield n, other


def _shares(one: Sketch, other: Sketch) -> tuple[float, float]:
    """How much of each text is in the other, judged on the range of hashes that both cover."""
    if cuts := [each[-1] for each in (one, other) if len(each) == SKETCH_SIZE]:
        one, other = one[one <= min(cuts)], other[other <= min(cuts)]
    shared = len(np.intersect1d(one, other, assume_unique=True))
    return shared / len(one), shared / len(other)
