"""Bringing a collection up to date with what the user names: a folder, a file or URLs."""

from contextlib import suppress
from pathlib import Path

from moot.session.home import Home
from moot_graph.errors import NotFound
from moot_knowledge.collections import catalogue, inner
from moot_knowledge.collections.uploads import Uploads
from moot_knowledge.ingestion import outdated, urls
from moot_knowledge.ingestion.changes import Ingested
from moot_knowledge.ingestion.ingest import ingest, path_name, take

DEFAULT_COLLECTION = "default"


async def ingest_path(
    home: Home, path: str | Path, collection: str = DEFAULT_COLLECTION
) -> Ingested:
    """Bring `collection` up to date with a folder, a file, a URL or a file of URLs."""
    graph, encoding = home.engine.store, home.settings.encoding
    if named := urls.intake(path):
        return await take(graph, home.embedder, named, collection, encoding)
    return await ingest(graph, home.embedder, Path(path), collection, encoding)


async def prepare(home: Home, docs: str | Path | None, collection: str | None) -> Ingested:
    """`docs` alone is a collection of its own, named by its path or URL."""
    if docs:
        own = str(docs) if urls.is_url(docs) else path_name(Path(docs))
        return await ingest_path(home, docs, collection or own)
    name = collection or DEFAULT_COLLECTION
    return Ingested(name, warnings=await outdated.warnings(home.engine.store, name))


async def follow(home: Home, name: str) -> Ingested:
    """For a collection that is named by its path. No one named its URLs now, so none is fetched."""
    if urls.listed(Path(name)):
        return Ingested(name)
    return await ingest(home.engine.store, home.embedder, Path(name), name, home.settings.encoding)


async def reread(home: Home, name: str) -> Ingested:
    graph, encoding = home.engine.store, home.settings.encoding
    await catalogue.listed(graph, name)
    report = await Uploads(graph, home.embedder, name, encoding).reread()
    with suppress(NotFound):
        await catalogue.listed(graph, brought := inner.of_objections(name))
        report.add(await Uploads(graph, home.embedder, brought, encoding).reread())
    if Path(name).is_absolute() and Path(name).exists():
        report.add(await follow(home, name))
    await outdated.reread(graph, home.embedder, report, encoding)
    return report
