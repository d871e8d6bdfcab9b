"""Reviews in batches, and what is learnt from them."""

import asyncio
import time
from collections.abc import Iterable, Sequence

from moot.feedback import dashboard, diagnosis, sample, sheet
from moot.feedback.dashboard import Dashboard
from moot.feedback.diagnosis import Topic
from moot.feedback.sheet import Marked
from moot.requests.validation import check_text
from moot.session.home import Home, read
from moot_graph.analysts.projection import node_parts
from moot_graph.errors import BadInput
from moot_graph.state import Debate
from moot_graph.storage import feedback
from moot_graph.storage.feedback import Head, Item, Label
from moot_knowledge.models import heads
from moot_knowledge.readers.file_text import decode


async def draw_sample(
    home: Home, size: int = sample.SIZE, *, seed: int = 0, days: float = sample.DAYS
) -> list[Item]:
    """Claims, challenges and briefs of the debates that closed in the last `days`."""
    if not 1 <= size <= sample.MAX_SIZE:
        raise BadInput(f"A sample has 1 to {sample.MAX_SIZE:,} items. Give such a size.")
    await home.engine.merger.catch_up()
    [row] = await home.engine.store.read("feedback/closed", since=_since(days))
    items: list[Item] = []
    for debate in sorted(row["ids"], key=lambda name: sample.lot(seed, name))[:size]:
        items += sample.items(await home.engine.log.read(debate))
    return sample.draw(items, size, seed)


async def add_label(
    home: Home, item: str, marks: Sequence[str], reviewer: str, *, model_labelled: bool = False
) -> Label:
    """It replaces that reviewer's earlier label of the item."""
    return (await _label(home, [Marked(item, marks, reviewer)], model_labelled))[0]


async def import_labels(
    home: Home, data: bytes, *, reviewer: str | None = None, model_labelled: bool = False
) -> list[Label]:
    """Every label in a CSV file, or else none."""
    try:
        rows = list(sheet.read(decode(data, home.settings.encoding), reviewer))
        if not rows:
            raise BadInput("no row has a label. Fill in the column label")
        return await _label(home, rows, model_labelled)
    except BadInput as error:
        raise BadInput(f"Nothing was imported: {str(error).rstrip('.')}.") from error


async def list_labels(home: Home) -> list[Label]:
    return await feedback.read(home.engine.store, Label)


async def summarise(home: Home) -> Dashboard:
    trained = await feedback.read(home.engine.store, Head)
    return dashboard.summarise(await list_labels(home), trained)


async def train_heads(home: Home) -> Dashboard:
    """Later debates use those that beat the default on held-back labels."""
    trained = await asyncio.to_thread(heads.train, await list_labels(home), home.embedder)
    await feedback.keep(home.engine.store, trained)
    return await summarise(home)


async def diagnose(home: Home, *, days: float = 90) -> list[Topic]:
    """The debates by topic. One whose entropy stays high has a task for `moot tune`."""
    await home.engine.merger.catch_up()
    window = {"since": _since(days), "limit": diagnosis.LATEST}
    rows = await home.engine.store.read("feedback/entropies", **window)
    return await asyncio.to_thread(diagnosis.topics, rows, home.embedder)


async def _label(home: Home, rows: Iterable[Marked], by_model: bool) -> list[Label]:
    labels: dict[str, Label] = {}
    debate: Debate | None = None
    for row in sorted(rows, key=lambda row: row.item.casefold()):
        try:
            name = node_parts(row.item)[0].lower()
            debate = debate if debate and debate.id == name else await read(home, name or "none")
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
    await feedback.keep(home.engine.store, labels.values())
    return list(labels.values())


def _since(days: float) -> float:
    if not days > 0:
        raise BadInput("The number of days must be above 0.")
    return (time.time() - days * 86400) * 1000
