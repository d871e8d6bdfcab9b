"""The referee, who is not told who wrote what, reads each claim and rules on each objection."""

from collections.abc import Iterator, Sequence
from typing import Literal

from moot_graph.moves import Challenge, Judgment, Ruling, Several
from moot_graph.state import Debate, Docket
from moot_orchestrator.hearing import findings
from moot_orchestrator.hearing.findings import flat
from moot_orchestrator.hearing.thorough import responses, room, views
from moot_orchestrator.hearing.thorough.views import Reply, Slots
from moot_orchestrator.protocol import Agenda
from moot_orchestrator.steps import Refused, Write

NARROWED = "its author narrowed the claim"


class Read(Reply):
    claim: str
    reason: str
    borne_out: bool
    misread_findings: list[str]
    side: Literal["for", "against", "neither"]


class Ruled(Reply):
    objection: str
    reason: str
    outcome: Literal["dismissed", "caveat", "upheld"]
    findings_that_fall: list[str]


class Rulings(Reply):
    claims: list[Read]
    objections: list[Ruled]


def steps(debate: Debate, key: str, claims: Sequence[str]) -> Agenda:
    """`claims` are as they were examined. One that has been narrowed is read in its new words."""
    if key in debate.turns:
        return
    dockets = [debate.claims[claim] for claim in claims]
    view = views.view(debate, "rule", claims=[_shown(debate, docket) for docket in dockets])

    def read(reply: Rulings) -> Several:
        readings = {one.claim.strip().upper(): one for one in reply.claims}
        ruled = {one.objection.strip().upper(): one for one in reply.objections}
        missing = [docket.id for docket in dockets if docket.id.upper() not in readings]
        missing += [one.id for d in dockets for one in _open(d) if one.id.upper() not in ruled]
        if missing:
            raise Refused(f"it says nothing of {missing[0]}")
        moves: list[Judgment | Challenge | Ruling] = []
        for docket in dockets:
            now = _now(debate, docket)
            moves += _judgments(debate, now, readings[docket.id.upper()])
            for n, challenge in enumerate(_open(docket)):
                moves += _ruling(now, challenge, ruled[challenge.id.upper()], first=not n)
        return Several(moves=tuple(moves))

    yield Write(key, "referee", view, Rulings, room.for_reply(debate), read)


def _now(debate: Debate, docket: Docket) -> Docket:
    return debate.claims[docket.revised_by or docket.id]


def _open(docket: Docket) -> list[Challenge]:
    return [dispute.challenge for dispute in docket.disputes if dispute.ruling is None]


def _shown(debate: Debate, docket: Docket) -> Slots:
    reply = docket.reply
    return views.claim(debate, _now(debate, docket).claim) | {
        "id": docket.id,
        "earlier": docket.claim.statement if docket.revised_by else None,
        "objections": [responses.objection(challenge) for challenge in _open(docket)],
        "reply": reply and reply.text,
        "conceded": docket.response == "concede",
        "further": [views.quoted(quote) for quote in reply.evidence] if reply else [],
    }


def _judgments(
    debate: Debate, docket: Docket, read: Read
) -> Iterator[Judgment | Challenge | Ruling]:
    claim, reason = docket.id, flat(read.reason)
    named = views.among(read.misread_findings, debate.findings, "finding")
    misread = tuple(key for key in named if key in docket.claim.findings)
    sound = read.borne_out and not misread
    kind = findings.kind_of(findings.of_claim(debate, docket.claim))
    yield Judgment(claim=claim, aspect="support", answer="yes" if sound else "no", reason=reason)
    yield Judgment(
        claim=claim, aspect="bearing", answer="beside" if read.side == "neither" else read.side
    )
    yield Judgment(claim=claim, aspect="kind", answer=kind)
    if not sound and not any(d.challenge.id == f"{claim}-misread" for d in docket.disputes):
        key = f"{claim}-misread"
        yield Challenge(
            id=key, target=claim, check="source", ground="misread", text=reason, findings=misread
        )
        spares = tuple(one for one in docket.claim.findings if one not in misread)
        rejects = findings.quotes(debate.findings[one] for one in misread)
        ruling = Ruling(challenge=key, upheld=True, reason=reason, spares=spares)
        yield ruling.model_copy(update={"rejects": tuple(quote.id for quote in rejects)})


def _ruling(
    now: Docket, challenge: Challenge, ruled: Ruled, first: bool
) -> Iterator[Challenge | Ruling]:
    """Narrowing costs a claim one rebuttal. What is left of an objection goes to its new words."""
    reason, own = flat(ruled.reason), now.claim.findings
    if now.id != challenge.target:
        yield Ruling(challenge=challenge.id, upheld=first, reason=NARROWED if first else reason)
        left = tuple(key for key in challenge.findings if key in own)
        if ruled.outcome == "dismissed" or (challenge.findings and not left):
            return
        key = now.id + challenge.id.removeprefix(challenge.target)
        challenge = challenge.model_copy(update={"id": key, "target": now.id, "findings": left})
        yield challenge
    upheld = ruled.outcome == "upheld"
    fallen = {key.strip().casefold() for key in ruled.findings_that_fall}
    yield Ruling(
        challenge=challenge.id,
        upheld=upheld,
        reason=reason,
        caveat=ruled.outcome == "caveat",
        spares=tuple(key for key in own if upheld and key.casefold() not in fallen),
    )
