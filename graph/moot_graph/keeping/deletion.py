"""Deleting a debate, and saying first what depends on it or on a collection."""

import re
from dataclasses import dataclass

from moot_graph.keeping import erasure
from moot_graph.storage import originals
from moot_graph.storage.lease import lease
from moot_graph.storage.log import Log
from moot_graph.storage.store import Store

DOCUMENT_ID = re.compile(r'(?<=")[0-9a-f]{20}(?=[":])')


@dataclass(frozen=True)
class Dependent:
    id: str
    question: str
    how: str


async def on_debate(store: Store, debate: str) -> list[Dependent]:
    return [Dependent(**row) for row in await store.read("keeping/dependents", debate=debate)]


async def on_collection(store: Store, name: str) -> list[Dependent]:
    return [Dependent(**row) for row in await store.read("keeping/citing", collection=name)]


async def argued_over(store: Store, debate: str) -> str:
    """Its collection, by the analysts' graph: a debate whose log is damaged can be deleted too."""
    rows = await store.read("keeping/argued_over", debate=debate)
    return str(rows[0]["collection"]) if rows else ""


async def delete(store: Store, debate: str, collection: str, attachments: str) -> None:
    """With the documents that came with it. `attachments` is the collection of its objections'.

    Its dependents stay whole: each log holds all that it took over.
    """
    async with lease(store, debate), originals.locked(store, attachments):
        turns = await Log(store).stored(debate)
        mentioned = list({key for body, _ in turns for key in DOCUMENT_ID.findall(body)})
        brought = await store.read(
            "keeping/brought", debate=debate, mentioned=mentioned, attachments=attachments
        )
        # The text goes first, since only the log says which documents these are.
        attached = [row for row in brought if row["collection"] == attachments]
        await erasure.drop_originals(store, attachments, attached)
        await erasure.erase(store, brought)
        await store.write("keeping/delete", debate=debate)
        if ids := [row["id"] for row in brought]:
            [row] = await store.read("keeping/awaited", collection=collection, ids=ids)
            await erasure.erase(store, brought, awaited=row["ids"])
        if not await store.read("documents/any_file", collection=attachments):
            await store.write("documents/drop_collection", collection=attachments)
