"""An author concedes, narrows its claim, or answers with further evidence."""

from collections.abc import Iterator, Sequence
from typing import Literal

from moot_graph.moves import Challenge, Claim, Detail, Response, Several
from moot_graph.moves.payload import Side
from moot_graph.state import Debate, Docket
from moot_orchestrator.hearing import findings
from moot_orchestrator.hearing.findings import flat
from moot_orchestrator.hearing.thorough import room, views
from moot_orchestrator.hearing.thorough.views import Reply, Slots
from moot_orchestrator.protocol import Agenda
from moot_orchestrator.steps import Refused, Write

ROUNDS = 4  # with fewer, the sides make their claims and the referee rules on objections unanswered
FURTHER = 40  # findings from which it may answer


class Answered(Reply):
    claim: str
    reply: str
    position: Literal["answer", "narrow", "concede"]
    further_findings: list[str]
    narrowed_claim: str | None
    withdrawn_findings: list[str]


class Answers(Reply):
    responses: list[Answered]


def objection(challenge: Challenge) -> Slots:
    return {
        "id": challenge.id,
        "ground": challenge.ground,
        "findings": challenge.findings,
        "text": challenge.text,
        "quote": challenge.quote and views.quoted(challenge.quote),
    }


def steps(debate: Debate, key: str, side: Side, challenges: Sequence[Challenge]) -> Agenda:
    rules = debate.open.rules
    if key in debate.turns or not challenges or rules.rounds < ROUNDS:
        return
    dockets = {one.target: debate.claims[one.target] for one in challenges}
    cited = {key for docket in dockets.values() for key in docket.claim.findings}
    issues = {docket.claim.issue for docket in dockets.values()}
    further = [one for one in debate.found if one.id not in cited and one.side in (side, None)]
    further = sorted(further, key=lambda one: one.issue not in issues)[:FURTHER]
    shown = [
        views.claim(debate, docket.claim)
        | {"objections": [objection(one) for one in challenges if one.target == docket.id]}
        for docket in dockets.values()
    ]
    slots = {"further": list(map(views.finding, further)), "may_narrow": rules.revisions > 0}
    view = views.view(debate, "respond", side=side, claims=shown, **slots)

    def read(reply: Answers) -> Several:
        given = {views.among([one.claim], dockets, "claim")[0]: one for one in reply.responses}
        return Several(moves=tuple(m for c in given for m in _moves(debate, dockets[c], given[c])))

    yield Write(key, debate.role_of(side), view, Answers, room.for_reply(debate), read)


def _moves(debate: Debate, docket: Docket, given: Answered) -> Iterator[Response | Claim | Detail]:
    further = views.among(given.further_findings, debate.findings, "finding")
    narrows = (
        given.position == "narrow" and len(debate.lineage(docket.id)) <= debate.open.rules.revisions
    )
    withdrawn = views.among(given.withdrawn_findings, debate.findings, "finding")
    kept = [one for one in findings.of_claim(debate, docket.claim) if one.id not in withdrawn]
    conceded = given.position == "concede" or (narrows and not kept)
    yield Response(
        claim=docket.id,
        position="concede" if conceded else "revise" if narrows else "hold",
        text=flat(given.reply),
        evidence=findings.quotes(debate.findings[key] for key in further),
    )
    if narrows and kept:
        if not flat(given.narrowed_claim or ""):
            raise Refused(f"{docket.id} is narrowed, but its new wording is missing")
        key = f"{debate.lineage(docket.id)[-1].id}.{len(debate.lineage(docket.id)) + 1}"
        claim = findings.claim_on(debate, key, kept, given.narrowed_claim)
        yield claim.model_copy(update={"revises": docket.id, "round": docket.claim.round + 2})
        if docket.detail:
            yield docket.detail.model_copy(update={"claim": key})
