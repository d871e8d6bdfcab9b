"""Searches a collection for the sentences that support or refute a statement."""

import logging
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel

from moot.session import DEFAULT_COLLECTION, Session, check_request
from moot.settings import Settings
from moot_graph.errors import BadInput
from moot_graph.quote import Quote
from moot_graph.rules import Rules
from moot_knowledge.ingest import path_name
from moot_knowledge.search.floors import default_focus

if TYPE_CHECKING:
    from moot_knowledge.search.pipeline import Search

log = logging.getLogger("moot")
MAX_TOP = 200


class Found(BaseModel, frozen=True):
    quote: str
    document: str
    page: int | None
    score: float  # only orders the results of one search
    cosine: float
    context: str  # the sentence, question or list lead-in before the quote
    after: str
    locator: str | None
    title: str
    publisher: str | None
    speaker: str | None
    date: str | None
    url: str | None
    tier: int | None
    origin: str | None
    second_hand: bool
    start: int
    end: int
    fingerprint: str


async def search(
    session: Session,
    text: str,
    *,
    docs: str | Path | None = None,
    collection: str | None = None,
    aim: Literal["support", "refute"] = "support",
    top: int = 10,
    rerank: bool = False,
    focus: float | None = None,
    as_of: date | None = None,
    **filters: Any,
) -> list[Found]:
    """The best `top` sentences. `scope`, `sources` and `max_age` override the settings' rules."""
    text, rules = check_search(session.settings, text, docs, aim, top, focus, filters)
    collection = collection or (path_name(Path(docs)) if docs else DEFAULT_COLLECTION)
    if docs:
        for name, cause in (await session.ingest(docs, collection)).skipped.items():
            log.warning("Skipped %s: %s.", name, cause)
    opened = await open_search(session, collection, rules, as_of, focus)
    if not opened.documents:
        log.warning("No document of %s is in reach. Check its files and the filters.", collection)
        return []
    nodes = await opened.find(text, aim, top, rerank)
    return [_found(node.metadata, node.get_score()) for node in nodes]


async def open_search(
    session: Session,
    collection: str,
    rules: Rules,
    as_of: date | None = None,
    focus: float | None = None,
) -> "Search":
    """Applies the filters once, for any number of searches."""
    from moot_knowledge.library import Library  # LlamaIndex takes seconds to import
    from moot_knowledge.search.pipeline import Search

    store, embedder = session.engine.store, session.embedder
    library = await Library.open(store, embedder, collection, rules, as_of or date.today())
    floor = session.settings.focus if focus is None else focus
    floor = default_focus(embedder.model) if floor is None else floor
    return Search(store, embedder, library.documents, floor)


def check_search(
    settings: Settings,
    text: str,
    docs: str | Path | None,
    aim: str,
    top: int,
    focus: float | None,
    filters: Mapping[str, Any],
) -> tuple[str, Rules]:
    """Refuses what can be refused before any server is started."""
    if not any(map(str.isalnum, text)):
        raise BadInput('The text is empty. Give a statement, such as "The levy cut litter."')
    if aim not in ("support", "refute"):
        raise BadInput(f"A search cannot be for {aim}. Use support or refute.")
    if not 1 <= top <= MAX_TOP:
        raise BadInput(f"--top {top} is out of range. Ask for 1 to {MAX_TOP} sentences.")
    if focus is not None and not -1 <= focus <= 1:
        raise BadInput(f"--focus {focus} is not a cosine. Give one from -1 to 1.")
    return check_request(settings, text, docs, "triad", filters)


def _found(metadata: Mapping[str, Any], score: float) -> Found:
    quote = Quote.model_validate(metadata["quote"])
    return Found(
        **quote.model_dump(exclude={"id", "text", "version"}),
        quote=quote.text,
        fingerprint=quote.fingerprint,
        score=round(score, 4),
        cosine=round(metadata["cosine"], 4),
        after=metadata["after"],
    )
