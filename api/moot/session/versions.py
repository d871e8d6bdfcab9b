"""Opens a debate's question again, under today's rules and over today's documents."""

import logging
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path

from moot.session.home import Home, Watcher
from moot.session.ingestion import follow
from moot.session.outdated import causes
from moot.session.reach import Reach, learnt
from moot_graph.errors import BadInput, Conflict
from moot_graph.legacy import council
from moot_graph.moves import Halt, Open
from moot_graph.moves.rules import VERSION
from moot_graph.state import Debate
from moot_knowledge.ingestion.changes import Ingested
from moot_orchestrator.history import inheritance
from moot_orchestrator.history.old_debates import BegunEarlier
from moot_orchestrator.loop import ONCE
from moot_orchestrator.protocols import reopening

logger = logging.getLogger("moot")


async def opening(home: Home, parent: Debate, key: str, as_of: date | None = None) -> Open:
    was = parent.open
    await home.engine.merger.catch_up()
    report = await followed(home, was.corpus.collection)
    # A debate that was argued as of another day stays at that day.
    dated = abs(was.as_of - parent.turns["open"].time.date()) > timedelta(1)
    day = as_of or (was.as_of if dated else None)
    rules = was.rules.model_copy(update={"version": VERSION})
    reach = await Reach.of(home.engine.store, home.embedder, report, rules, day)
    inherited = await inheritance.inherit(parent, await causes(home, parent.id), reach.library)
    setup = was.setup
    if parent.is_legacy and not parent.close and (plans := council.plans(parent)):
        # People may have been told the plans' numbers.
        setup = setup.model_copy(update={"plans": plans, "propose": 0})
    opened = reach.opening(was.question, home.settings, was.protocol, was.stance, setup)
    inherited |= {"parent": parent.id, "key": key}
    return await learnt(reach, opened.model_copy(update=inherited))


async def successor(home: Home, debate: str) -> Debate:
    """The one version that stands in for a debate which an earlier release left unfinished."""
    engine, key = home.engine, f"{ONCE}anew/{debate}"
    if not await engine.log.find(key):
        old = await engine.log.read(debate)
        with suppress(Conflict):  # another process has just opened it
            opened = await opening(home, old, key)
            if old.objections:  # the last of which was being heard
                unheard = old.objections[-1]
                cited = {old.claims[claim].quote.document: None for claim in unheard.claims}
                unheard = unheard.model_copy(update={"claims": (), "about": tuple(cited)})
                new = await engine.fork(reopening.turns_anew(opened, unheard))
            else:
                new = await engine.open(opened)
            halt = Halt(status="stopped", cause=f"It is argued anew as debate {new.id}.")
            if old.status != "suspended":  # which still takes its ruling
                await engine.enter(debate, f"anew/{old.last.seq}", lambda _: halt)
    found = await engine.log.find(key)
    assert found
    return found


async def advance(home: Home, debate: str, watch: Watcher) -> Debate:
    """Drives the debate with this whole id, or else its successor."""
    try:
        return await home.engine.advance(debate, watch)
    except BegunEarlier:
        watch(new := await successor(home, debate))
        return await home.engine.advance(new.id, watch)


async def followed(home: Home, name: str) -> Ingested:
    """A collection that `docs=` made follows its folder. Any other waits for an ingestion."""
    held = await home.engine.store.read("documents/collection", collection=name)
    if held and Path(name).is_absolute():
        try:
            return await follow(home, name)
        except BadInput as error:
            # A folder may be unmounted, or on the machine that made a backup.
            logger.warning("Going by the stored documents: %s", error)
    return Ingested(name)
