"""The moderator's follow-ups and drafts, and the specialists' word on each draft."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any, Literal

from moot_graph.moves.deliberation import Draft, FollowUp, Signoff, Tool, ToolCall
from moot_graph.state import Debate, Docket, seat
from moot_knowledge.language.words import stems
from moot_orchestrator.hearing import phrases
from moot_orchestrator.llm.replies import schema
from moot_orchestrator.protocols.review import specialists
from moot_orchestrator.protocols.review.specialists import MODERATOR, view
from moot_orchestrator.referee import YES_NO
from moot_orchestrator.steps import Answer, Choose, Refused, Write

NONE = "none"
DRAFTS = 2
VERBS = ("establish", "require", "revise", "measure", "suspend")
MODAL = re.compile(r"\b(?:should|must|shall|ought|could|would|might)\b", re.IGNORECASE)
GIVES_REASON = re.compile(
    r"\b([a-z]+) (?:because|due to|owing to|caused by|for(?! (?:\S+ ){1,2}(?:min|hour|day|week)))\b"
)
Aspect = Literal["represents", "follows"]
ASPECTS: tuple[Aspect, ...] = ("represents", "follows")


def findings(debate: Debate) -> list[Docket]:
    return [docket for docket in debate.dockets if not docket.upheld]


def offered(debate: Debate) -> dict[str, tuple[str, Tool]]:
    """Each with its specialist. A tool is used again only when none is untried, and then once."""
    used = [call.tool for call in debate.moves(ToolCall)]
    names = reversed(debate.open.setup.specialists)
    every = {tool.name: (name, tool) for name in names for tool in specialists.tools(debate, name)}
    untried = {name: every[name] for name in sorted(every) if name not in used}
    again = (
        n for n in sorted(every) if used.count(n) == 1 and every[n][1].parameters.get("required")
    )
    return untried or {name: every[name] for name in again}


def ask(debate: Debate, n: int) -> Write:
    tools, known = offered(debate), _known(debate)

    def read(reply: Any) -> FollowUp:
        if reply.tool == NONE:
            return FollowUp()
        name, tool = tools[reply.tool]
        question = phrases.usable(reply.question, f"{known} {tool.description}")
        question = question or f"What does {tool.name} show?"
        return FollowUp(kind=reply.kind, question=question, to=name, tool=tool.name)

    listed = [{"name": k, "description": t.description} for k, (_, t) in tools.items()]
    # First data may look conclusive and be wrong, so one follow-up is always made.
    none = NONE if n > 1 else ""
    shown = view(
        debate, "review/moderate", findings=_shown(findings(debate)), tools=listed, enough=none
    )
    shape = schema(tool=[*tools, *[NONE] * bool(none)], question=str, kind=["gap", "contradiction"])
    return Write(f"follow/{n}", MODERATOR, shown, shape, 140, read)


def draft(debate: Debate, n: int) -> Write:
    known, allowed = _known(debate), debate.open.rules.verbs
    # A small model takes a warning for the cause, even beside a record that names another.
    stated = {d.id: words for d in findings(debate) if (words := _reason(debate, d))}
    found = [docket for docket in findings(debate) if docket.id in stated] or findings(debate)
    verbs = [verb for verb in VERBS if verb in allowed] or list(allowed)

    def read(reply: Any) -> Draft:
        docket = found[reply.finding - 1]
        what = phrases.usable(re.sub(rf"(?i)^{re.escape(reply.verb)}\w* ", "", reply.what), known)
        if not what or MODAL.search(what):
            raise Refused("the action needs plain words, no modal verb, and no new figure or name")
        cause = stated.get(docket.id) or phrases.usable(reply.cause, known)
        action = f"{reply.verb.capitalize()} {phrases.clause(what, known)}"
        return Draft(
            cause=phrases.sentence(cause or docket.claim.statement), claim=docket.id, action=action
        )

    objectors = {specialists.role(name) for name, _ in objections(debate, n - 1)}
    against = " ".join(
        docket.claim.statement for docket in findings(debate) if docket.author in objectors
    )
    slots = {"findings": _shown(found), "objections": against, "verbs": "|".join(verbs)}
    shape = schema(finding=list(range(1, len(found) + 1)), cause=str, verb=verbs, what=str)
    return Write(f"draft/{n}", MODERATOR, view(debate, "review/draft", **slots), shape, 180, read)


def signoffs(debate: Debate, n: int, draft: Draft) -> Iterator[Choose]:
    """A specialist sees the draft and its own data, and is asked nothing else."""

    def read(aspect: Aspect, answer: Answer) -> Signoff:
        return Signoff(aspect=aspect, agrees=answer.word == "Yes")

    shown = {"cause": draft.cause, "action": draft.action}
    for name in debate.open.setup.specialists:
        role = specialists.role(name)
        if data := " ".join(d.quote.text for d in findings(debate) if d.author == role):
            for aspect in ASPECTS:
                asked = view(debate, "review/sign", text=data, aspect=aspect, **shown)
                yield Choose(
                    f"sign/{n}/{name}/{aspect}", role, asked, YES_NO, partial(read, aspect)
                )


def objections(debate: Debate, n: int) -> list[tuple[str, Aspect]]:
    return [
        (name, aspect)
        for name in debate.open.setup.specialists
        for aspect in ASPECTS
        if (word := debate.move(f"sign/{n}/{name}/{aspect}", Signoff)) and not word.agrees
    ]


def last_draft(debate: Debate) -> tuple[int, Draft] | None:
    return next(
        ((n, d) for n in range(DRAFTS, 0, -1) if (d := debate.move(f"draft/{n}", Draft))), None
    )


def _reason(debate: Debate, docket: Docket) -> str | None:
    """The field that names the event and says why, as in "stopped for a calibration"."""
    asked = tuple(stems(debate.open.question))
    for part in docket.quote.text.split("; "):
        value = part.partition(": ")[2] or part
        if any(match[1].startswith(asked) for match in GIVES_REASON.finditer(value)):
            return value
    return None


def _shown(found: list[Docket]) -> list[dict[str, str]]:
    """As the records have them, which no rewording can have bent."""
    return [
        {"who": seat(d.author)[1] + " (follow-up)" * (d.claim.round > 1), "text": d.quote.text}
        for d in found
    ]


def _known(debate: Debate) -> str:
    return " ".join([debate.open.question, *(docket.quote.text for docket in debate.dockets)])
