"""One claim as a brief shows it: attributed, with its evidence and what was said against it."""

import re
from collections.abc import Iterable
from datetime import date

from moot_graph.analysts.projection import node_id, node_parts
from moot_graph.moves import Prior
from moot_graph.quote import Kind, Quote
from moot_graph.standing import Standing
from moot_graph.state import Debate, Dispute, Docket
from moot_orchestrator.report.brief import (
    Claim,
    Condition,
    Evidence,
    Objection,
    Origin,
    Question,
    Reply,
)
from moot_orchestrator.report.translations import Wording

SAID: dict[Kind | None, str] = {
    "result": "{who} reported{when}: {claim}",
    "theory": "{who} reasoned{when}: {claim}",
    "forecast": "{who} forecast{when}: {claim}",
    "opinion": "{who} gave the opinion{when}: {claim}",
    "provision": "{who} laid down{when}: {claim}",
    None: "{who} said{when}: {claim}",
}
# The source check's grounds that fault the source, and not what was made of it.
AGAINST_THE_SOURCE = (
    *("opinion", "corrected", "retracted", "stale", "bias", "contradiction"),
    "supposed",  # in a what-if
)
YEAR = re.compile(r"(?<![\d$.,])(?:19|2[01])\d\d(?![\d%]|[.,]\d)")


def evidence(quote: Quote, kind: Kind | None, as_of: date) -> Evidence:
    return Evidence(
        quote=quote.text,
        kind=kind,
        grade=quote.grade(as_of),
        fingerprint=quote.fingerprint,
        **quote.model_dump(exclude={"id", "text", "version", "origin"}),
    )


def kind_of(debate: Debate, quote: Quote, docket: Docket | None = None) -> Kind | None:
    """As a reader found it, or else as the referee judged the claim that cites it."""
    own = docket.claim.findings if docket else ()
    for finding in (*(debate.findings[key] for key in own), *debate.findings.values()):
        if any(one.id == quote.id for one in finding.evidence):
            return finding.kind
    return docket.kind if docket and quote in docket.claim.evidence else None


def entry(debate: Debate, standing: Standing) -> Claim:
    docket, detail, as_of = standing.docket, standing.docket.detail, debate.open.as_of
    claim, reply, say = docket.claim, docket.reply, Wording.in_debate(debate)

    def shown(quote: Quote) -> Evidence:
        return evidence(quote, kind_of(debate, quote, docket), as_of)

    def question(dispute: Dispute) -> Question:
        challenge = dispute.challenge
        return Question(
            role=dispute.role,
            text=say.logged(challenge.text),
            evidence=challenge.quote and shown(challenge.quote),
            status=dispute.status,
            ruling=dispute.ruling and say.logged(dispute.ruling.reason),
            caveat=dispute in docket.caveats,
            by_reader=challenge.objection is not None,
        )

    objections = [
        Objection(
            ground=d.challenge.ground,
            text=say.logged(d.ruling.reason if d.upheld else d.challenge.text),
            upheld=d.upheld,
            evidence=d.challenge.quote and shown(d.challenge.quote),
        )
        for d in docket.disputes
        if d.ruling and (d.upheld or d.ruling.caveat) and d.challenge.ground != "condition"
    ]
    traced = is_traced(docket)
    return Claim(
        id=node_id(debate, docket.id),
        text=_attributed(docket, say) if traced else None,
        side=docket.side,
        status=standing.status,
        entropy=round(standing.entropy, 3),
        rationale=detail and detail.rationale,
        place=detail and detail.place,
        year=detail and detail.year,
        preconditions=[
            Condition(text=p.text, essential=p.essential, cited=p.quote is not None)
            for p in docket.preconditions
        ],
        evidence=[shown(quote) for quote in claim.evidence],
        objections=objections,
        outcome_unknown=docket.kind == "forecast" and has_passed(claim.evidence, as_of),
        reason=_reason(standing, say),
        prior=claim.prior and _origin(claim.prior),
        statement=claim.statement if traced else None,
        author=docket.author,
        issue=claim.issue and node_id(debate, claim.issue),
        findings=[node_id(debate, key) for key in claim.findings or [docket.id]],
        revises=claim.revises and node_id(debate, claim.revises),
        questions=[question(dispute) for dispute in docket.disputes],
        reply=reply
        and Reply(position=reply.position, text=reply.text, evidence=[*map(shown, reply.evidence)]),
    )


def is_traced(docket: Docket) -> bool:
    """Wording that has not passed the source check is not repeated: the quote stands in for it."""
    upheld = [d.challenge for d in docket.disputes if d.upheld and d.challenge.check == "source"]
    if any(challenge.ground not in AGAINST_THE_SOURCE for challenge in upheld):
        return False
    if support := docket.answer("support"):
        return support == "yes"
    return any(check == "source" for check, _ in docket.cleared)


def has_passed(quotes: Iterable[Quote], as_of: date) -> bool:
    """A forecast that names no year is taken to be for the three years after it was made."""

    def passed(quote: Quote) -> bool:
        ahead = [year for year in map(int, YEAR.findall(quote.text)) if year >= (quote.year or 0)]
        return max(ahead) < as_of.year if ahead else quote.grade(as_of) == "C"

    return all(map(passed, quotes))


def _origin(prior: Prior) -> Origin:
    where = prior.model_dump(include={"question", "collection", "settled"})
    return Origin(claim=prior.origin, debate=node_parts(prior.origin)[0], **where)


def _attributed(docket: Docket, say: Wording) -> str:
    """The claim under its speakers' names, so that no forecast or opinion reads as a fact."""
    quotes = docket.claim.evidence
    names = (quote.speaker or say("The document “{title}”", title=quote.title) for quote in quotes)
    year, *others = {quote.year for quote in quotes}
    return say(
        "{who} passed on another's words{when}: {claim}"
        if all(quote.second_hand for quote in quotes)
        else SAID[docket.kind],
        who=say.listed(dict.fromkeys(names)),
        when=say(" in {year}", year=year) if year and not others else "",
        claim=say.ended(docket.claim.statement),
    )


def _reason(standing: Standing, say: Wording) -> str | None:
    docket = standing.docket
    if standing.status == "anchor":
        return None
    if docket.upheld:
        return say.logged(docket.upheld[0].reason)
    if docket.answer("bearing") == "beside":
        return say("the referee found it neither clearly for nor clearly against")
    if standing.status == "proposed":
        return say("its examination was not finished")
    if standing.status == "superseded":
        return say("its author narrowed it")
    if docket.response == "concede":
        return say("its author withdrew it")
    if docket.answer("support") == "no":
        return say("its quote does not support it")
    if docket.kind == "opinion":
        return say("it rests on an opinion alone")
    return say("it was rebutted too often to anchor")
