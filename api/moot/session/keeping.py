"""Verifying, backing up, restoring and deleting, and who may come in."""

from pathlib import Path

from moot.session.documents import Documents
from moot_graph import tokens as access
from moot_graph.keeping import backup, deleting, restore
from moot_graph.keeping.archive import Manifest
from moot_graph.keeping.audit import Audit, Verified
from moot_graph.keeping.deleting import Dependent
from moot_graph.keeping.restore import Restored
from moot_graph.tokens import NewToken, Role, Token


class Keeping(Documents):
    async def verify(self, debate: str | None = None, *, rebuild: bool = False) -> Verified:
        """Check one debate or all. `rebuild` first writes the whole graph again from the logs."""
        engine = self.engine
        only = debate and (await self.status(debate))[0].id
        if rebuild:
            await engine.merger.rebuild()
        return await Audit(engine.store, engine.log, engine.merger).run(only)

    async def backup(self, path: str | Path, *, replace: bool = False) -> Manifest:
        return await backup.backup(self.engine.store, Path(path), replace)

    async def restore(self, path: str | Path) -> Restored:
        """Add a backup's debates and documents to this home."""
        report = await restore.restore(self.engine.store, Path(path))
        await self.engine.merger.catch_up()
        return report

    async def dependents(
        self, debate: str | None = None, *, collection: str | None = None
    ) -> list[Dependent]:
        """The debates that depend on a debate, or on a collection."""
        await self.engine.merger.catch_up()
        if collection is not None:
            return await deleting.on_collection(
                self.engine.store, await self._collection(collection)
            )
        return await deleting.on_debate(self.engine.store, (await self.status(debate or ""))[0].id)

    async def delete(self, debate: str) -> list[Dependent]:
        """Delete a debate for good, and give those that depended on it. They stay whole."""
        [found] = await self.status(debate)
        dependents = await self.dependents(found.id)
        await deleting.delete(self.engine.store, found.id)
        return dependents

    async def tokens(self) -> list[Token]:
        return await access.listed(self.engine.store)

    async def create_token(self, name: str, role: Role = "reader") -> NewToken:
        """For `moot serve`. Only its hash is kept."""
        return await access.create(self.engine.store, name, role)

    async def revoke_token(self, name: str) -> None:
        await access.revoke(self.engine.store, name)
