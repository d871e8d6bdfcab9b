"""The moderator's draft of a cause and an action, and the specialists' word on it."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any, Literal

from moot_graph.moves import Several
from moot_graph.moves.deliberation import Draft, Signoff
from moot_graph.state import Debate
from moot_orchestrator.hearing import depth, findings
from moot_orchestrator.hearing.findings import flat
from moot_orchestrator.hearing.thorough import room, views
from moot_orchestrator.hearing.thorough.views import Reply
from moot_orchestrator.llm.replies import schema
from moot_orchestrator.protocol import Agenda, Together
from moot_orchestrator.protocols.review import case, causes
from moot_orchestrator.protocols.review.case import MODERATOR
from moot_orchestrator.referee import YES_NO
from moot_orchestrator.report.translations import Wording
from moot_orchestrator.steps import Answer, Choose, Refused, Write

DRAFTS = 2
VERBS = ("establish", "require", "revise", "measure", "suspend")
Aspect = Literal["represents", "follows"]
ASPECTS: tuple[Aspect, ...] = ("represents", "follows")


class Drafted(Reply):
    finding: str | None
    chain: list[str]
    cause: str
    action: str


class Word(Reply):
    reason: str
    agrees: bool


class Signed(Reply):
    represents: Word
    follows: Word


def steps(debate: Debate) -> Agenda:
    write = _from_one if depth.name(debate) == "quick" else _from_all
    for n in range(1, DRAFTS + 1):
        yield write(debate, n)
        if draft := debate.move(f"draft/{n}", Draft):
            yield Together([step] for step in _signoffs(debate, n, draft))
        if not objections(debate, n):
            return


def number(debate: Debate) -> int:
    """Of the last draft that the moderator gave, though it may name no cause. 0 before any."""
    given = (
        n
        for n in range(DRAFTS, 0, -1)
        for kind in (Draft, Several)
        if debate.move(f"draft/{n}", kind)
    )
    return next(given, 0)


def last(debate: Debate) -> Draft | None:
    return debate.move(f"draft/{number(debate)}", Draft)


def words(debate: Debate, n: int, name: str) -> list[Signoff]:
    turns = (turn for key, turn in debate.turns.items() if key.startswith(f"sign/{n}/{name}/"))
    given = (move for turn in turns for move in turn.moves if isinstance(move, Signoff))
    return sorted(given, key=lambda word: ASPECTS.index(word.aspect))


def objections(debate: Debate, n: int) -> list[tuple[str, Signoff]]:
    names = debate.open.setup.specialists
    return [(name, word) for name in names for word in words(debate, n, name) if not word.agrees]


def _from_one(debate: Debate, n: int) -> Write:
    """A small model takes a warning for the cause, so it sees only what the referee calls one."""
    every, allowed = case.found(debate), debate.open.rules.verbs
    found, say = causes.stated(debate) or every, Wording.in_debate(debate)
    verbs = [verb for verb in VERBS if verb in allowed] or list(allowed)

    def read(reply: Any) -> Draft:
        one, verb = found[reply.finding - 1], say.logged(reply.verb).capitalize()
        what = re.sub(rf"(?i)^{re.escape(reply.verb)}\w* ", "", flat(reply.what))
        if not (what and (action := findings.usable(debate, f"{verb} {what}", [one]))):
            raise Refused(
                "the action needs plain words, and no figure or name that its finding lacks"
            )
        cause = findings.usable(debate, reply.cause, [one]) or one.text
        return Draft(
            cause=say.ended(cause[0].upper() + cause[1:]), claim=one.id, action=say.ended(action)
        )

    objectors = {name for name, _ in objections(debate, n - 1)}
    against = " ".join(one.text for one in every if case.specialist_of(debate, one) in objectors)
    slots = {"findings": case.shown(debate, found), "objections": against, "verbs": "|".join(verbs)}
    shape = schema(finding=list(range(1, len(found) + 1)), cause=str, verb=verbs, what=str)
    view = case.view(debate, "review/draft", **slots)
    return Write(f"draft/{n}", MODERATOR, view, shape, 180, read)


def _from_all(debate: Debate, n: int) -> Write:
    found, say = {one.id: one for one in case.found(debate)}, Wording.in_debate(debate)

    def read(reply: Drafted) -> Draft | Several:
        if not reply.finding:
            return Several(moves=())
        first, *chain = views.among([reply.finding, *reply.chain], found, "finding")
        cause, action = say.ended(flat(reply.cause)), say.ended(flat(reply.action))
        if not (cause and action):
            raise Refused("the cause or the action is empty")
        for text in (cause, action):
            if wrong := findings.fault(debate, text, [found[key] for key in (first, *chain)]):
                raise Refused(wrong)
        return Draft(cause=cause, claim=first, action=action, chain=tuple(chain))

    view = case.view(
        debate,
        "review/cause",
        findings=case.shown(debate, found.values()),
        earlier=debate.move(f"draft/{n - 1}", Draft),
        objections=[{"who": name, "why": word.reason} for name, word in objections(debate, n - 1)],
    )
    return Write(f"draft/{n}", MODERATOR, view, Drafted, room.for_reply(debate), read)


def _signoffs(debate: Debate, n: int, draft: Draft) -> Iterator[Choose | Write]:
    """A specialist sees the draft and its own data, and is asked nothing else."""

    def one_word(aspect: Aspect, answer: Answer) -> Signoff:
        return Signoff(aspect=aspect, agrees=answer.word == "Yes")

    def both(reply: Signed) -> Several:
        given = zip(ASPECTS, (reply.represents, reply.follows), strict=True)
        each = (
            Signoff(aspect=a, agrees=word.agrees, reason=flat(word.reason)) for a, word in given
        )
        return Several(moves=tuple(each))

    for name, specialist in debate.open.setup.specialists.items():
        own = [one for one in case.found(debate) if case.specialist_of(debate, one) == name]
        key, role = f"sign/{n}/{name}/", case.role(name)
        slots = {"cause": draft.cause, "action": draft.action, "findings": case.shown(debate, own)}
        if own and depth.name(debate) == "thorough":
            view = case.view(debate, "review/sign_off", name=name, focus=specialist.focus, **slots)
            yield Write(f"{key}both", role, view, Signed, 600, both)
        elif own:
            for aspect in ASPECTS:
                view = case.view(debate, "review/sign", aspect=aspect, **slots)
                yield Choose(key + aspect, role, view, YES_NO, partial(one_word, aspect))
