"""Verifying, backing up, restoring and deleting."""

from contextlib import suppress
from pathlib import Path

from moot.session.collections import resolve
from moot.session.home import Home, status
from moot_graph.analysts.merger import Behind
from moot_graph.keeping import backup, deletion, restore
from moot_graph.keeping.archive import Manifest
from moot_graph.keeping.deletion import Dependent
from moot_graph.keeping.restore import Restored
from moot_graph.keeping.verify import Audit, Verified
from moot_knowledge.collections import inner


async def verify(home: Home, debate: str | None = None, *, rebuild: bool = False) -> Verified:
    """Check one debate or all. `rebuild` first writes the whole graph again from the logs."""
    engine = home.engine
    only = debate and (await status(home, debate))[0].id
    if rebuild:
        await engine.merger.rebuild()
    return await Audit(engine.store, engine.log, engine.merger).run(only)


async def write_backup(home: Home, path: str | Path, *, replace: bool = False) -> Manifest:
    return await backup.backup(home.engine.store, Path(path), replace)


async def restore_backup(home: Home, path: str | Path) -> Restored:
    """Add a backup's debates and documents to this home."""
    report = await restore.restore(home.engine.store, Path(path))
    await home.engine.merger.catch_up()
    return report


async def dependents(
    home: Home, debate: str | None = None, *, collection: str | None = None
) -> list[Dependent]:
    """The debates that depend on a debate, or on a collection."""
    with suppress(Behind):  # or a debate that cannot be merged could not be deleted
        await home.engine.merger.catch_up()
    if collection is not None:
        return await deletion.on_collection(home.engine.store, await resolve(home, collection))
    return await deletion.on_debate(home.engine.store, (await status(home, debate or ""))[0].id)


async def delete(home: Home, debate: str) -> list[Dependent]:
    """Delete a debate for good, and give those that depended on it. They stay whole."""
    [found] = await status(home, debate)
    depending = await dependents(home, found.id)
    collection = await deletion.argued_over(home.engine.store, found.id)
    await deletion.delete(home.engine.store, found.id, collection, inner.of_objections(collection))
    return depending
