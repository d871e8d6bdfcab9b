"""A document that is retracted stays stored, and no later debate can cite it or a copy of it."""

from dataclasses import dataclass
from pathlib import Path

from moot_graph.errors import BadInput
from moot_graph.storage.store import Store
from moot_knowledge.ingestion.files import storable

MAX_REASON = 1000


@dataclass(frozen=True)
class Retracted:
    collection: str
    document: str


async def retract(
    store: Store, document: str, collection: str | None, reason: str, undo: bool
) -> list[Retracted]:
    """`document` is a file, or a path as a brief gives it."""
    if len(reason) > MAX_REASON:
        raise BadInput(f"The reason is over {MAX_REASON:,} characters. Shorten it.")
    file = storable(Path(document).resolve())
    rows = await store.read("documents/named", collection=collection, path=document, file=file)
    if not rows:
        raise BadInput(f"No stored document is named {document}. Give its path as a brief does.")
    # One file may be in many collections. One name in many may be many documents.
    if len(rows) > 1 and all(row["path"] == document for row in rows) and not Path(file).is_file():
        holders = ", ".join(row["collection"] for row in rows[:5])
        raise BadInput(f"{document} is in {len(rows)} collections ({holders}). Add --collection.")
    for row in rows:
        await store.write(f"documents/{'reinstate' if undo else 'retract'}", reason=reason, **row)
    return [Retracted(row["collection"], row["path"]) for row in rows]
