"""Remembers the files that took long to give nothing, such as photographs put through OCR."""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Self

from moot_graph.storage.store import Store


@dataclass
class Refusals:
    """Causes by stamp. Each folder's are kept apart, so that ingesting one forgets no other's."""

    known: dict[str, dict[str, str]] = field(default_factory=dict)
    folder: str = ""
    met: dict[str, str] = field(default_factory=dict)

    @classmethod
    async def load(cls, store: Store, collection: str, root: str) -> Self:
        rows = await store.read("documents/refused", collection=collection)
        folder = hashlib.sha256(root.encode()).hexdigest()[:16]
        return cls(json.loads(rows[0]["refused"]) if rows else {}, folder)

    def cause(self, stamp: str) -> str | None:
        if found := self.known.get(self.folder, {}).get(stamp):
            self.met[stamp] = found
        return found

    async def keep(self, store: Store, collection: str) -> None:
        if self.met != self.known.get(self.folder, {}):
            refused = json.dumps(self.known | {self.folder: self.met})
            await store.write("documents/keep_refused", collection=collection, refused=refused)
