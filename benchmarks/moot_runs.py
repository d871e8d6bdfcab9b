"""Puts a question to moot, as a user's program would."""

import asyncio
from collections.abc import Sequence
from datetime import date
from time import monotonic

from answers import Case, load, save

import moot
from moot.protocol_list import PROTOCOLS
from moot_graph import state
from moot_graph.moves import Turn

OPENING = asyncio.Lock()  # opening a debate brings its folder's collection up to date


async def answer(session: moot.Session, depth: str, as_of: date, case: Case) -> str:
    """A debate that an earlier run left unfinished is resumed."""
    begun = case.file(".begun.json")
    if not (run := load(begun)):
        async with OPENING:
            debate = await session.open(
                case.asked.question,
                docs=case.key.docs,
                depth=depth,
                stance=case.stance,
                priors=False,
                as_of=as_of,
            )
        save(begun, run := {"debate": debate.id, "seconds": 0})
    start = monotonic()
    try:
        brief = await session.resume(run["debate"])
    finally:
        run["seconds"] += monotonic() - start
        save(begun, run)
    case.file(".md").write_text(await session.markdown(brief.id), "utf-8")
    if brief.verdict is None or brief.ended_by == "an interruption":
        raise moot.MootError(f"debate {brief.id} is {brief.status}. {' '.join(brief.warnings)}")
    turns = await session.transcript(brief.id)
    record = {
        "model": ", ".join(sorted({turn.call.model for turn in turns if turn.call})),
        "brief": brief.model_dump(mode="json"),
        "seconds": run["seconds"],
        "calls_in_a_row": calls_in_a_row(turns),
    }
    save(case.file(".json"), record)
    begun.unlink()
    return brief.verdict


def calls_in_a_row(turns: Sequence[Turn]) -> int:
    """A step is taken to wait for all that was logged before the protocol first asked for it.

    The log is replayed, since times would also count waits for a slot and miss cached replies.
    """
    debate, longest, before = state.fold(turns[:1]), 0, dict[str, int]()
    next_steps = PROTOCOLS[debate.open.protocol].next_steps
    for turn in turns[1:]:
        for step in next_steps(debate):
            before.setdefault(step.key, longest)
        if turn.call:
            longest = max(longest, before.get(turn.key, longest) + turn.call.usage.calls)
        debate = state.step(debate, turn)
    return longest
