"""Training data from a home, and adapters from that data."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from tqdm import tqdm

from moot import servers
from moot.feedback.diagnosis import Task
from moot.protocol_list import PROTOCOLS
from moot.session import Session
from moot.settings import Role, Settings
from moot_graph.errors import BadInput, MootError, NotFound, one_line
from moot_graph.moves.payload import Side
from moot_knowledge.readers.file_text import Unreadable, read_text
from moot_orchestrator.feedback.tuning import dataset, evaluation, examples
from moot_orchestrator.feedback.tuning.dataset import HELD_BACK
from moot_orchestrator.feedback.tuning.evaluation import Comparison
from moot_orchestrator.llm.templates import Prompts
from moot_orchestrator.protocol import INTERRUPTED

STANCES: tuple[Side, ...] = ("for", "against")


async def export(
    session: Session,
    folder: Path,
    held_back: float = HELD_BACK,
    debates: Sequence[str] | None = None,
) -> dict[str, int]:
    """How many rows each file got. By default, from every complete debate."""
    writer, labels = dataset.Writer(folder), defaultdict(list)
    for label in await session.labels():
        labels[label.item.id].append(label)
    if debates is None:
        debates = [one.id for one in reversed(await session.status()) if one.status == "complete"]
    # Reviewed debates first: of two replies to one prompt, the first is kept.
    reviewed = {label.debate for each in labels.values() for label in each}
    prompts = Prompts(session.settings.prompts)
    ordered = sorted(debates, key=lambda name: name not in reviewed)
    for name in tqdm(ordered, unit="debate", disable=None, leave=False):
        debate = await session.engine.log.read(name)
        # No prompt of a debate under the first rules is asked any more.
        if not debate.is_legacy and (protocol := PROTOCOLS.get(debate.open.protocol)):
            library = None
            with suppress(NotFound, BadInput):  # its collection is gone, or awaits re-indexing
                library = await session.engine.library(debate.open)
            found = examples.of(debate, protocol.next_steps, prompts, labels, library)
            writer.add([one async for one in found], dataset.split(debate.open.question, held_back))
    return dict(sorted(writer.counts.items()))


def read_task(file: Path) -> Task:
    try:
        return Task.model_validate_json(read_text(file))
    except (Unreadable, ValidationError) as error:
        raise BadInput(f"{file} is no task of `moot diagnose`: {one_line(error, 120)}.") from error


async def synthesize(
    session: Session, task: Task, folder: Path, held_back: float = HELD_BACK
) -> dict[str, int]:
    """Argues its questions afresh from both seats, and exports those debates. It can go on."""
    dataset.Writer(folder)  # refused before any model is called
    made = []
    for asked in task.questions:
        for stance in STANCES:
            models = [session.settings.server_for(role)[:2] for role in ("proponent", "skeptic")]
            key = f"task/{sha256(repr((task, asked, stance, models)).encode()).hexdigest()[:32]}"
            given: dict[str, Any] = {
                "stance": stance,
                "rounds": task.rounds,
                "priors": False,
                "key": key,
            }
            debate = await session.engine.log.find(key) or await session.open(
                **dict(asked), **given
            )
            if (brief := await session.resume(debate.id)).ended_by == INTERRUPTED:
                raise MootError(f"{brief.warnings[-1]} Then run the task again.")
            made.append(debate.id)
    return await export(session, folder, held_back, made)


async def evaluate(settings: Settings, folder: Path, role: Role, tuned: str) -> Comparison:
    """`tuned` is an adapter's folder for moot's own server, or its name on another."""
    chats = dataset.read(folder, role, "test")
    if not servers.is_own(settings, role):
        base = servers.model(settings, role)
        base = replace(base, model=base.base) if base.model == tuned else base
        return await evaluation.compare(chats, base, replace(base, model=tuned, base=base.model))
    adapters = settings.adapters | {role: Path(tuned).expanduser().resolve()}
    own = await asyncio.to_thread(
        servers.model, settings.model_copy(update={"adapters": adapters}), role
    )
    return await evaluation.compare(chats, replace(own, scales=(0,) * len(adapters)), own)
