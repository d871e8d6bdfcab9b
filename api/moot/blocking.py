"""The Python API for programs that are not async. Each call opens its own connection."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

from moot.requests.frame_draft import FrameDraft
from moot.session import DEFAULT_COLLECTION, Session, connect
from moot.settings import Settings
from moot_graph.moves.payload import Side
from moot_knowledge.ingestion.changes import Ingested
from moot_knowledge.search.found import Found
from moot_orchestrator.report.brief import Brief

T = TypeVar("T")


def run(work: Callable[[Session], Awaitable[T]], settings: Settings | None = None) -> T:
    async def connected() -> T:
        async with connect(settings) as session:
            return await work(session)

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:  # a notebook's loop is already running in this thread
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(asyncio.run, connected()).result()
    return asyncio.run(connected())


def debate(
    question: str,
    *,
    docs: str | Path | None = None,
    collection: str | None = None,
    stance: Side = "for",
    as_of: date | None = None,
    settings: Settings | None = None,
    **rules: Any,
) -> Brief:
    """Argue `question`. Further keywords, such as `rounds=8`, override the settings' rules."""
    return run(
        lambda session: session.debate(
            question, docs=docs, collection=collection, stance=stance, as_of=as_of, **rules
        ),
        settings,
    )


def frame(question: str, *, settings: Settings | None = None, **options: Any) -> FrameDraft:
    """The issues and options that `debate` would hear. The options are those of `Session.frame`."""
    return run(lambda session: session.frame(question, **options), settings)


def check(statement: str, *, settings: Settings | None = None, **options: Any) -> Brief:
    """Whether the documents bear `statement` out. The options are those of `Session.check`."""
    return run(lambda session: session.check(statement, **options), settings)


def resume(debate: str, *, settings: Settings | None = None) -> Brief:
    """Go on from the last stored turn. A finished debate gives its brief again."""
    return run(lambda session: session.resume(debate), settings)


def query(
    cypher: str, parameters: Mapping[str, Any] | None = None, *, settings: Settings | None = None
) -> list[dict[str, Any]]:
    """Run read-only Cypher on the analysts' graph."""
    return run(lambda session: session.query(cypher, parameters), settings)


def ingest(
    path: str | Path, collection: str = DEFAULT_COLLECTION, *, settings: Settings | None = None
) -> Ingested:
    """Bring `collection` up to date with the documents at `path`."""
    return run(lambda session: session.ingest(path, collection), settings)


def search(text: str, *, settings: Settings | None = None, **options: Any) -> list[Found]:
    """The sentences that support or refute `text`. The options are those of `Session.search`."""
    return run(lambda session: session.search(text, **options), settings)
