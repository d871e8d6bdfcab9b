"""Objections to a closed debate, and taking a role's seat in one."""

import uuid
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from moot.requests.validation import check_text
from moot.session import versions
from moot.session.briefs import marked_brief
from moot.session.collections import upload
from moot.session.home import Home, Watcher, ignore, read
from moot_graph.analysts.network import network
from moot_graph.errors import BadInput, Conflict
from moot_graph.moves.corrections import Objection
from moot_graph.state import Debate
from moot_graph.storage import feedback, originals
from moot_graph.storage.feedback import Answer, Objected, Seat
from moot_knowledge.collections import inner, uploads
from moot_orchestrator.feedback import classroom
from moot_orchestrator.feedback.classroom import Exercise
from moot_orchestrator.history import old_debates
from moot_orchestrator.protocols import reopening
from moot_orchestrator.report import provenance
from moot_orchestrator.report.brief import Brief

Attached = tuple[str, BinaryIO]  # a file's name and its bytes
MOST_CLAIMS = 6  # behind a verdict, the strongest


async def challenge(
    home: Home,
    debate: str,
    node: str,
    text: str,
    *,
    document: str | Path | None = None,
    by: str | None = None,
    watch: Watcher = ignore,
) -> Brief:
    """Object to a claim or a conclusion. Gives the new version, which says what changed."""
    with ExitStack() as files:
        if (path := Path(document) if document else None) and not path.is_file():
            raise BadInput(f"{path} is not a file. Name one document.")
        attached = (path.name, files.enter_context(path.open("rb"))) if path else None
        opened = await open_challenge(home, debate, node, text, attached=attached, by=by)
    watch(opened)
    home.engine.models.forget()
    return await marked_brief(home, await home.engine.advance(opened.id, watch))


async def open_challenge(
    home: Home, debate: str, node: str, text: str, *, attached: Attached | None, by: str | None
) -> Debate:
    """The new version, for `resume` to argue. It follows any that earlier objections made."""
    text, by = check_text(text, "objection"), check_text(by, "name") if by else None
    seen = parent = await _closed(home, debate)
    target, claims = provenance.behind(seen, snapshot := network(seen), node)
    if not claims:
        raise BadInput(f"Debate {seen.id} has no claim to object to. Add documents, and ask again.")
    while newer := await _after_objection(home, parent):
        if (parent := newer).close is None:
            raise Conflict(f"An objection is still being heard. Wait, or resume {newer.id}.")
    assert parent.close
    named = claims[:MOST_CLAIMS]
    cited = [quote for claim in named for quote in seen.claims[claim].claim.evidence]
    objection = Objection(
        node=target.id.removeprefix(f"{seen.id}-"),
        claims=() if seen.is_legacy else tuple(named),
        about=tuple(dict.fromkeys(quote.document for quote in cited)),
        text=text,
        by=by,
        documents=await _attach(home, parent, *attached) if attached else (),
        **{name: parent.close.brief[name] for name in ("verdict", "recommendation")},
    )
    if parent.is_legacy:
        opening = await versions.opening(home, parent, reopening.key(parent.id, anew=True))
        opened = await home.engine.fork(reopening.turns_anew(opening, objection))
    else:
        opened = await home.engine.fork(reopening.turns(parent, objection))
    said = {"objection": objection, "snapshot": snapshot, "version": opened.id}
    record = Objected(id=f"objection/{opened.id}", debate=seen.id, **said)
    await feedback.keep(home.engine.store, [record])
    return opened


async def list_objections(home: Home) -> list[Objected]:
    return await feedback.read(home.engine.store, Objected)


async def exercise(home: Home, debate: str, seat: Seat = "synthesizer") -> Exercise:
    """A closed debate's claims, without what the models made of them."""
    return classroom.exercise(await _closed(home, debate), seat)


async def answer(
    home: Home, debate: str, claims: Sequence[str], text: str, seat: Seat = "synthesizer"
) -> Answer:
    """What a person who picks these claims and writes `text` has left out."""
    state, text = await _closed(home, debate), check_text(text, "answer")
    chosen, brief = classroom.picked(state, claims), await marked_brief(home, state)
    assert brief.verdict
    answer = Answer(
        id=f"answer/{uuid.uuid4().hex}",
        debate=state.id,
        seat=seat,
        claims=tuple(docket.id for docket in chosen),
        text=text,
        omissions=tuple(classroom.omissions(state, seat, chosen, text)),
        verdict=brief.verdict,
        recommendation=brief.recommendation,
    )
    await feedback.keep(home.engine.store, [answer])
    return answer


async def _after_objection(home: Home, debate: Debate) -> Debate | None:
    """The next version, unless it is one that an earlier release left unfinished."""
    newer = await home.engine.log.find(reopening.key(debate.id))
    if newer and not old_debates.must_be_argued_anew(newer):
        return newer
    return await home.engine.log.find(reopening.key(debate.id, anew=True))


async def _closed(home: Home, debate: str) -> Debate:
    if (state := await read(home, debate)).close is None:
        raise Conflict(f"Debate {state.id} is not finished. Run `moot resume {state.id}`.")
    return state


async def _attach(home: Home, debate: Debate, name: str, data: BinaryIO) -> tuple[str, ...]:
    collection = inner.of_objections(debate.open.corpus.collection)
    # One objection's file must not replace another's of the same name.
    end = f"-{uuid.uuid4().hex[:6]}{Path(name).suffix}"
    stored = uploads.fit(Path(name).stem + end)
    if cause := (await upload(home, {stored: data}, collection)).skipped.get(stored):
        raise BadInput(f"{name} cannot be read: {cause}.")
    rows = await home.engine.store.read("documents/of_file", collection=collection, end=end)
    if not rows:
        async with originals.locked(home.engine.store, collection):
            await originals.drop(home.engine.store, collection, [stored])
        raise BadInput(f"{name} is a list of sources. Attach a document.")
    return tuple(row["id"] for row in rows)
