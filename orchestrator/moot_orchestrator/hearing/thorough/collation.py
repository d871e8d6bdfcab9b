"""What no one reading could see: which findings share a study, and an open question's answers."""

from collections.abc import Iterator, Sequence
from functools import partial

from moot_graph.moves import Several
from moot_graph.moves.findings import Amendment, Finding
from moot_graph.moves.frame import MAX_OPTIONS, Option
from moot_graph.state import Debate
from moot_graph.weighing import frame_of
from moot_knowledge.proof.sentence import faults
from moot_orchestrator.hearing import findings
from moot_orchestrator.hearing.findings import flat
from moot_orchestrator.hearing.thorough import room, views
from moot_orchestrator.hearing.thorough.views import Reply
from moot_orchestrator.protocol import Agenda
from moot_orchestrator.steps import Refused, Write

KEY = "collate"


class Source(Reply):
    name: str
    findings: list[str]


class Candidate(Reply):
    answer: str
    findings_for: list[str]
    findings_against: list[str]


class Collated(Reply):
    sources: list[Source]
    answers: list[Candidate]


def steps(debate: Debate, found: Sequence[Finding], key: str = KEY) -> Agenda:
    if key in debate.turns:
        return
    telling = [one for one in found if one.bearing in ("direct", "indirect")]
    is_open = frame_of(debate).genre == "open"
    if len(telling) > 1 or (telling and is_open):
        view = views.view(debate, "collate", findings=list(map(views.finding, telling)))
        read = partial(_collated, debate, {one.id: one for one in telling})
        yield Write(key, "referee", view, Collated, room.for_reply(debate), read)


def joined(debate: Debate, old: Sequence[Finding], new: Sequence[Finding], key: str) -> Agenda:
    """Puts findings that came late under their sources, and leaves the `old` ones as they are."""
    earlier = {one.id: one for one in old if one.bearing in ("direct", "indirect")}
    late = {one.id: one for one in new if one.bearing in ("direct", "indirect")}

    def read(reply: Collated) -> Several:
        now: dict[str, Finding] = {}
        for name, keys in _sources(earlier | late, reply.sources):
            known = next((earlier[one] for one in keys if one in earlier), None)
            study = {"study": known.source_name if known else name}
            now |= {one: late[one].model_copy(update=study) for one in keys if one in late}
        changed = (one for one in now.values() if one != late[one.id])
        moves = (Amendment(finding=one, reason=_reason(late[one.id], one)) for one in changed)
        return Several(moves=tuple(moves))

    if late and len(earlier | late) > 1 and key not in debate.turns:
        shown = list(map(views.finding, (earlier | late).values()))
        view = views.view(debate, "collate", findings=shown)
        yield Write(key, "referee", view, Collated, room.for_reply(debate), read)


def _collated(debate: Debate, found: dict[str, Finding], reply: Collated) -> Several:
    frame, now = frame_of(debate), dict(found)
    for name, keys in _sources(found, reply.sources):
        now |= {key: now[key].model_copy(update={"study": name}) for key in keys}
    if frame.genre == "open":
        if len(reply.answers) > MAX_OPTIONS:
            raise Refused(f"there are over {MAX_OPTIONS} answers")
        options = [Option(id=f"X{n}", text=flat(c.answer)) for n, c in enumerate(reply.answers, 1)]
        frame = frame.model_copy(update={"options": tuple(options), "main": None})
        placed = {
            key: {"option": option.id, "side": side}
            for option, one in reversed(list(zip(options, reply.answers, strict=True)))
            for side, keys in (("for", one.findings_for), ("against", one.findings_against))
            for key in views.among(keys, found, "finding")
        }
        unplaced = {"option": None, "side": None}
        now = {key: one.model_copy(update=placed.get(key, unplaced)) for key, one in now.items()}
    changed = (one for key, one in now.items() if one != found[key])
    amended = [Amendment(finding=one, reason=_reason(found[one.id], one)) for one in changed]
    return Several(moves=(*([frame] if frame.genre == "open" else []), *amended))


def _sources(found: dict[str, Finding], given: Sequence[Source]) -> Iterator[tuple[str, list[str]]]:
    """Each under a name that is proved, and that no other has."""
    taken: list[str] = []
    for source in given:
        if not (keys := views.among(source.findings, found, "finding")):
            continue
        own = [found[key] for key in keys]
        name, known = flat(source.name), " ".join(one.study or "" for one in own)
        if not name or faults(name, findings.quotes(own), known=known):
            name = own[0].study or own[0].evidence[0].title
        taken.append(name.casefold())
        n = taken.count(name.casefold())
        yield f"{name} ({n})" if n > 1 else name, keys


def _reason(was: Finding, now: Finding) -> str:
    parts = [f"it comes from {now.study}"] * (now.study != was.study)
    if (now.option, now.side) != (was.option, was.side):
        parts.append(f"it tells {now.side} {now.option}" if now.side else "it fits no answer")
    return ", and ".join(parts)
