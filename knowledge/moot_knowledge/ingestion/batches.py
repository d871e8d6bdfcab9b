"""Packs documents of any size into batches that share one embedding call and one transaction."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from moot_graph.storage.store import Row
from moot_knowledge.ingestion.sentences import Sentence
from moot_knowledge.models.embeddings import Embedder, Vectors

SENTENCES_AT_ONCE = 1024
CHARACTERS_AT_ONCE = 2_000_000
TITLES_REMEMBERED = 4096


@dataclass(frozen=True)
class Version:
    """A document to be stored. `sentences` are those after the first `stored`."""

    node: Row
    sentences: Iterable[Sentence]
    stored: int
    replaces: str | None


@dataclass
class Batch:
    nodes: list[Row] = field(default_factory=list)
    parts: list[Row] = field(default_factory=list)
    finished: list[Row] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)  # those of all its parts
    characters: int = 0

    @property
    def full(self) -> bool:
        return len(self.rows) >= SENTENCES_AT_ONCE or self.characters >= CHARACTERS_AT_ONCE


class Titles:
    """Embeds a title once, however many records share it."""

    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._known: dict[str, Vectors] = {}

    def embed(self, titles: Sequence[str]) -> list[list[float]]:
        if new := [title for title in dict.fromkeys(titles) if title not in self._known]:
            self._known |= zip(new, self._embedder.embed(new), strict=True)
        vectors = [self._known[title].tolist() for title in titles]
        self._known = dict(list(self._known.items())[-TITLES_REMEMBERED:])
        return vectors


def embedded(versions: Iterable[Version], embedder: Embedder) -> Iterator[dict[str, Any]]:
    """The parameters of `documents/add`, a batch at a time."""
    known = Titles(embedder)
    for batch in _pack(versions):
        if batch.rows:
            vectors = embedder.embed([row["sentence"]["text"] for row in batch.rows])
            for row, vector in zip(batch.rows, vectors, strict=True):
                row["embedding"] = vector.tolist()
        titles = {title: n for n, title in enumerate({node["title"] for node in batch.nodes})}
        yield {
            "documents": [{"document": n, "title": titles[n["title"]]} for n in batch.nodes],
            "titles": known.embed(list(titles)),
            "parts": batch.parts,
            "finished": batch.finished,
        }


def _pack(versions: Iterable[Version]) -> Iterator[Batch]:
    batch = Batch()
    for version in versions:
        if batch.full:
            yield batch
            batch = Batch()
        key, part = version.node["id"], None
        batch.nodes.append(version.node)
        batch.characters += len(version.node["text"])
        for stored, sentence in enumerate(version.sentences, version.stored + 1):
            if batch.full:
                yield batch
                batch, part = Batch(), None
            if part is None:
                batch.parts.append(part := {"document": key, "rows": []})
            more = {"id": f"{key}:{sentence.start}", "ocr": sentence.ocr or None}
            row = {"sentence": vars(sentence) | more}
            batch.rows.append(row)
            part["rows"].append(row)
            part["stored"] = stored
        batch.finished.append({"id": key, "replaces": version.replaces})
    if batch.finished:
        yield batch
