"""Deleting a debate, and saying first what depends on it or on a collection."""

from dataclasses import dataclass

from moot_graph.storage.lease import lease
from moot_graph.storage.store import Store


@dataclass(frozen=True)
class Dependent:
    id: str
    question: str
    how: str


async def on_debate(store: Store, debate: str) -> list[Dependent]:
    return [Dependent(**row) for row in await store.read("keeping/dependents", debate=debate)]


async def on_collection(store: Store, name: str) -> list[Dependent]:
    return [Dependent(**row) for row in await store.read("keeping/citing", collection=name)]


async def delete(store: Store, debate: str) -> None:
    """Its dependents stay whole: each log holds all that it took over."""
    async with lease(store, debate):
        await store.write("keeping/delete", debate=debate)
