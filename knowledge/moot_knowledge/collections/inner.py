"""The collections that moot makes for itself, which no list shows."""

import hashlib
import re
from collections.abc import Sequence

from moot_graph.storage.store import Store
from moot_knowledge.collections.catalogue import Collection
from moot_knowledge.mcp_tools.options import COLLECTION

OBJECTIONS = re.compile(r"objections-[0-9a-f]{8}")


def of_objections(collection: str) -> str:
    """Their documents are kept apart, so that one which fails reaches no other debate."""
    return f"objections-{hashlib.sha256(collection.encode()).hexdigest()[:8]}"


async def left_out(store: Store, collections: Sequence[Collection]) -> list[Collection]:
    """The user's own, even where one has a name like an inner one's."""
    names = {one.name for one in collections}
    hidden = set(map(of_objections, names))
    if any(map(OBJECTIONS.fullmatch, names - hidden)):  # its debates may outlive a collection
        argued = await store.read("anchors/followed")
        hidden |= {of_objections(row["collection"]) for row in argued}
    if not await store.read("documents/any_file", collection=COLLECTION):
        hidden.add(COLLECTION)
    return [one for one in collections if one.name not in hidden]
