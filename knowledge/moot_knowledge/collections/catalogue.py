"""Lists and re-indexes collections, and checks that a model suits one."""

import asyncio
import shlex
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass

from moot_graph.errors import BadInput, MootError, NotFound
from moot_graph.progress import Bar
from moot_graph.storage.store import Row, Store
from moot_knowledge.ingestion.batches import SENTENCES_AT_ONCE, Titles
from moot_knowledge.language.detection import NAMES, language_of
from moot_knowledge.models.embeddings import Embedder

DELETED_AT_ONCE = 5000
# A language counts with one document this long, or with this share. Less is a stray name or two.
MIN_SENTENCES, MIN_SHARE = 10, 0.05


@dataclass(frozen=True)
class Collection:
    name: str
    documents: int
    sentences: int
    languages: list[str]
    model: str | None  # None until a re-index has finished


@dataclass(frozen=True)
class Held:
    """A current document."""

    path: str
    title: str
    publisher: str | None
    date: str | None
    sentences: int
    taken: dict[str, str]  # where its title, publisher and date came from


def check_model(collection: str, stored: str | None, embedder: Embedder) -> None:
    reindex = f"`moot collections reindex {shlex.quote(collection)}`"
    if stored is None:
        raise BadInput(f"Collection {collection} is partly re-indexed. Finish with {reindex}.")
    if stored != embedder.model:
        raise BadInput(
            f"Collection {collection} was embedded with {stored}, not {embedder.model}. "
            f"Run {reindex}, or set MOOT_EMBEDDING_MODEL back."
        )


async def listed(store: Store, name: str | None = None) -> list[Collection]:
    """All collections, or the one with this `name`."""
    rows = await store.read("documents/collections", name=name)
    if name is not None and not rows:
        raise NotFound(f"There is no collection named {name}. See `moot collections`.")
    return [_collection(row) for row in rows]


def _collection(row: Row) -> Collection:
    parts = sorted(row["languages"], key=lambda part: (-part["sentences"], part["language"]))
    sentences = sum(part["sentences"] for part in parts)
    languages = [
        part["language"]
        for part in parts
        if part["longest"] >= MIN_SENTENCES or part["sentences"] >= MIN_SHARE * sentences
    ]
    documents = sum(part["documents"] for part in parts)
    return Collection(row["name"], documents, sentences, languages, row["model"])


def language_warnings(collection: Collection, embedder: Embedder, question: str = "") -> list[str]:
    """Says so when the user's own choice of model cannot read the documents or the question."""
    held = [NAMES[language] for language in collection.languages if language != "en"]
    asked = language_of(question)
    if not embedder.english_only or not (held or asked != "en"):
        return []
    what = f"The documents hold {' and '.join(held)} text" if held else ""
    return [
        f"{what or f'The question is in {NAMES[asked]}'}, but {embedder.model} knows only "
        f"English, so search will miss much. Unset MOOT_EMBEDDING_MODEL and run "
        f"`moot collections reindex {shlex.quote(collection.name)}`."
    ]


async def reindex(store: Store, embedder: Embedder, name: str) -> Collection:
    """Embeds the stored text again. The collection refuses searches until all is done."""
    await listed(store, name)
    await asyncio.to_thread(embedder.embed, [name])  # a model that cannot load must change nothing
    target = {"collection": name, "model": embedder.model}

    async def write(query: str, **parameters: object) -> list[Row]:
        if not (rows := await store.write(f"documents/{query}", **target, **parameters)):
            raise MootError(f"Collection {name} was changed meanwhile. Re-index it again.")
        return rows

    [started] = await write("start_reindex")
    await sweep(store, name)
    pending: list[Row] = started["documents"]
    titles = Titles(embedder)
    total = sum(document["stored"] for document in pending)
    with Bar(desc="Embedding", total=total) as bar:
        for group in groups(pending):
            async for rows in sentence_vectors(store, embedder, group):
                await write("reembed_sentences", rows=rows)
                bar.update(len(rows))
            headings = await asyncio.to_thread(titles.embed, [d["title"] for d in group])
            await write("reembed_titles", rows=with_vectors(group, headings))
    await write("finish_reindex", backend=embedder.backend)
    return (await listed(store, name))[0]


def groups(documents: Sequence[Row]) -> Iterator[list[Row]]:
    group: list[Row] = []
    sentences = 0
    for document in documents:
        group.append(document)
        if (sentences := sentences + document["stored"]) >= SENTENCES_AT_ONCE:
            yield group
            group, sentences = [], 0
    if group:
        yield group


async def sentence_vectors(
    store: Store, embedder: Embedder, documents: Sequence[Row]
) -> AsyncIterator[list[Row]]:
    stored = await store.read("documents/sentences", ids=[d["id"] for d in documents])
    for start in range(0, len(stored), SENTENCES_AT_ONCE):
        rows = stored[start : start + SENTENCES_AT_ONCE]
        vectors = await asyncio.to_thread(embedder.embed, [row["text"] for row in rows])
        yield with_vectors(rows, vectors.tolist())


def with_vectors(rows: Sequence[Row], vectors: Sequence[list[float]]) -> list[Row]:
    return [{"id": row["id"], "embedding": v} for row, v in zip(rows, vectors, strict=True)]


async def sweep(store: Store, name: str) -> None:
    await store.repeat("documents/sweep", DELETED_AT_ONCE, collection=name)
