"""Keeps what an outside source said, as a document in no collection."""

import hashlib

from moot_graph.quote import Quote
from moot_graph.storage.store import Store
from moot_knowledge.ingestion.documents import Document
from moot_knowledge.ingestion.sentences import sentences

DOCUMENT_FIELDS = ("title", "publisher", "date", "url", "version")
SENTENCE_FIELDS = ("text", "start", "end", "speaker", "context", "second_hand")


async def keep(
    store: Store, document: Document, service: str, flag: str | None = None
) -> tuple[str, list[Quote]]:
    """The snapshot's id and its citable sentences. A changed text or flag is a new snapshot."""
    identity = "\0".join(("outside", service, document.path, document.version, flag or ""))
    key = hashlib.sha256(identity.encode()).hexdigest()[:20]
    about = {name: getattr(document, name) for name in DOCUMENT_FIELDS}
    rows = [
        {"id": f"{key}:{found.start}"} | {name: getattr(found, name) for name in SENTENCE_FIELDS}
        for found in sentences(document)
    ]
    node = about | {"id": key, "path": document.path, "text": document.text}
    await store.write(
        "outside/snapshot", document=node | {"service": service, "flag": flag}, sentences=rows
    )
    return key, [Quote.model_validate(row | about | {"document": document.path}) for row in rows]
