"""Language-model agents argue a question over your documents, and end with an auditable brief.

import moot
brief = moot.debate("Should we adopt this policy?", docs="reports/")
print(brief.verdict, brief.recommendation)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from moot.blocking import check, debate, frame, ingest, query, resume, search
    from moot.requests.frame_draft import FrameDraft
    from moot.servers import down
    from moot.session import Session, Summary, connect
    from moot.settings import Settings
    from moot_graph.errors import BadInput, MootError
    from moot_knowledge.ingestion.changes import Ingested
    from moot_knowledge.search.found import Found
    from moot_orchestrator.report.brief import Brief

__all__ = [
    "BadInput",
    "Brief",
    "Found",
    "FrameDraft",
    "Ingested",
    "MootError",
    "Session",
    "Settings",
    "Summary",
    "check",
    "connect",
    "debate",
    "down",
    "frame",
    "ingest",
    "query",
    "resume",
    "search",
]

# Imported on first use, so that `moot --help` does not wait for them.
_HOMES = {
    "moot.blocking": ("check", "debate", "frame", "ingest", "query", "resume", "search"),
    "moot.requests.frame_draft": ("FrameDraft",),
    "moot_knowledge.ingestion.changes": ("Ingested",),
    "moot_knowledge.search.found": ("Found",),
    "moot.session": ("Session", "Summary", "connect"),
    "moot.servers": ("down",),
    "moot.settings": ("Settings",),
    "moot_graph.errors": ("BadInput", "MootError"),
    "moot_orchestrator.report.brief": ("Brief",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(module), name)
        raise AttributeError(f"module 'moot' has no attribute {name!r}")
