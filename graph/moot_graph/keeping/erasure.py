"""Erasing documents: their text, sentences and metadata. Debates keep what they have quoted."""

from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from moot_graph.storage import originals
from moot_graph.storage.store import Row, Store

DOCUMENTS_AT_ONCE = 200
SENTENCES_AT_ONCE = 5000


async def erase(
    store: Store,
    documents: Sequence[Row],
    *,
    awaited: Sequence[str] | None = None,
    removed: bool | None = None,
) -> None:
    """`awaited`: all that a debate may yet cite. `removed`: no restore brings them back."""
    for start in range(0, len(documents), DOCUMENTS_AT_ONCE):
        ids = [row["id"] for row in documents[start : start + DOCUMENTS_AT_ONCE]]
        await store.repeat("keeping/take_sentences", SENTENCES_AT_ONCE, ids=ids)
        await store.write("keeping/erase", ids=ids, awaited=awaited, removed=removed)


async def drop_originals(store: Store, collection: str, documents: Sequence[Row]) -> None:
    """The uploads that hold these documents, whatever else they hold."""
    names = {originals.name_of(row["file"]) for row in documents}
    await originals.drop(store, collection, [name for name in names if name])


async def missing(store: Store, collection: str, root: str, skipped: Iterable[str]) -> None:
    """The documents that have gone from a folder. A file that was skipped has not gone."""
    rows = await store.read("keeping/missing", collection=collection, root=root)
    # What is skipped may be a file, some lines or a member of one, or a whole folder.
    skips = {PurePosixPath(name.partition(", line")[0]) for name in skipped}
    unread = skips.union(*(skip.parents for skip in skips))

    def gone(file: str) -> bool:
        name = PurePosixPath(file.removeprefix(root)[1:] or PurePosixPath(root).name)
        return name not in unread and skips.isdisjoint(name.parents)

    await erase(store, [row for row in rows if gone(row["file"])], removed=True)
