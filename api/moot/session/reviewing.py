"""Reviews in batches, and what is learnt from them."""

import asyncio
import time
from collections.abc import Iterable, Sequence

from moot import diagnosis
from moot.checks import check_text
from moot.diagnosis import Topic
from moot.reviews import dashboard, sample, sheet
from moot.reviews.dashboard import Dashboard
from moot.reviews.sheet import Marked
from moot.session.base import Base
from moot_graph import feedback
from moot_graph.errors import BadInput
from moot_graph.feedback import Head, Item, Label
from moot_graph.projection import node_parts
from moot_graph.state import Debate
from moot_knowledge import heads
from moot_knowledge.text import decode


class Reviewing(Base):
    async def sample(
        self, size: int = sample.SIZE, *, seed: int = 0, days: float = sample.DAYS
    ) -> list[Item]:
        """Claims, challenges and briefs of the debates that closed in the last `days`."""
        if not 1 <= size <= sample.MAX_SIZE:
            raise BadInput(f"A sample has 1 to {sample.MAX_SIZE:,} items. Give such a size.")
        await self.engine.merger.catch_up()
        [row] = await self.engine.store.read("feedback/closed", since=_since(days))
        items: list[Item] = []
        for debate in sorted(row["ids"], key=lambda name: sample.lot(seed, name))[:size]:
            items += sample.items(await self.engine.log.read(debate))
        return sample.draw(items, size, seed)

    async def label(
        self, item: str, marks: Sequence[str], reviewer: str, *, model_labelled: bool = False
    ) -> Label:
        """It replaces that reviewer's earlier label of the item."""
        return (await self._label([Marked(item, marks, reviewer)], model_labelled))[0]

    async def import_labels(
        self, data: bytes, *, reviewer: str | None = None, model_labelled: bool = False
    ) -> list[Label]:
        """Every label in a CSV file, or else none."""
        try:
            rows = list(sheet.read(decode(data, self.settings.encoding), reviewer))
            if not rows:
                raise BadInput("no row has a label. Fill in the column label")
            return await self._label(rows, model_labelled)
        except BadInput as error:
            raise BadInput(f"Nothing was imported: {str(error).rstrip('.')}.") from error

    async def labels(self) -> list[Label]:
        return await feedback.read(self.engine.store, Label)

    async def dashboard(self) -> Dashboard:
        trained = await feedback.read(self.engine.store, Head)
        return dashboard.summarise(await self.labels(), trained)

    async def train_heads(self) -> Dashboard:
        """Later debates use those that beat the default on held-back labels."""
        trained = await asyncio.to_thread(heads.train, await self.labels(), self.embedder)
        await feedback.keep(self.engine.store, trained)
        return await self.dashboard()

    async def diagnose(self, *, days: float = 90) -> list[Topic]:
        """The debates by topic. One whose entropy stays high has a task for `moot tune`."""
        await self.engine.merger.catch_up()
        window = {"since": _since(days), "limit": diagnosis.LATEST}
        rows = await self.engine.store.read("feedback/entropies", **window)
        return await asyncio.to_thread(diagnosis.topics, rows, self.embedder)

    async def _label(self, rows: Iterable[Marked], by_model: bool) -> list[Label]:
        labels: dict[str, Label] = {}
        debate: Debate | None = None
        for row in sorted(rows, key=lambda row: row.item.casefold()):
            try:
                name = node_parts(row.item)[0].lower()
                debate = (
                    debate if debate and debate.id == name else await self._read(name or "none")
                )
                shown = sample.items(debate) if debate.close else ()
                if not (
                    item := next((i for i in shown if i.id.casefold() == row.item.casefold()), None)
                ):
                    raise BadInput(f"no closed debate has the item {row.item}")
                reviewer = check_text(row.reviewer, "reviewer's name")
                label = sample.label(debate, item, row.marks, reviewer, by_model)
                if labels.setdefault(label.id, label).marks != label.marks:
                    raise BadInput("its reviewer labels this item otherwise in another row")
            except BadInput as error:
                raise BadInput(f"row {row.row}: " * bool(row.row) + str(error)) from error
        await feedback.keep(self.engine.store, labels.values())
        return list(labels.values())


def _since(days: float) -> float:
    if not days > 0:
        raise BadInput("The number of days must be above 0.")
    return (time.time() - days * 86400) * 1000
