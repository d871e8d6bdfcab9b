"""A Neo4j for each data set, since collections share the indexes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import moot


@asynccontextmanager
async def loaded(work: Path, name: str, corpus: Path) -> AsyncIterator[moot.Session]:
    """A second run embeds nothing."""
    settings = moot.Settings(home=work / name)
    try:
        async with moot.connect(settings) as session:
            await session.ingest(corpus, name)
            yield session
    finally:
        moot.down(settings)
