"""Removing a document or a collection. A removal that was cut off can be run again."""

from moot_graph.errors import NotFound
from moot_graph.keeping import deletion, erasure
from moot_graph.storage import originals
from moot_graph.storage.store import Store
from moot_knowledge.collections import catalogue, inner
from moot_knowledge.collections.catalogue import Collection
from moot_knowledge.ingestion import duplicates


async def document(store: Store, collection: str, path: str) -> None:
    """With its earlier versions and its original."""
    async with originals.locked(store, collection):
        if not (rows := await store.read("keeping/versions", collection=collection, path=path)):
            raise NotFound(f"Collection {collection} holds no document named {path}.")
        await erasure.drop_originals(store, collection, rows)
        await erasure.erase(store, rows, removed=True)
    await duplicates.settle(store, collection)  # its copies name it


async def collection(store: Store, name: str) -> Collection:
    """With its originals, and the documents that came with objections to its debates."""
    [removed] = await catalogue.listed(store, name)
    argued = await deletion.on_collection(store, name)
    for each in (inner.of_objections(name), name):
        async with originals.locked(store, each):
            await originals.drop(store, each)
            rows = await store.read("keeping/versions", collection=each, path=None)
            await erasure.erase(store, rows, awaited=None if argued else [], removed=False)
            await store.write("documents/drop_collection", collection=each)
    return removed
