"""One claim as a brief shows it: attributed, with its evidence and what was said against it."""

from datetime import date

from moot_graph.analysts.projection import node_id, node_parts
from moot_graph.moves import Prior
from moot_graph.quote import Kind, Quote
from moot_graph.standing import Standing
from moot_graph.state import Debate, Docket
from moot_knowledge.language import kinds
from moot_orchestrator.report.brief import Condition, Evidence, Finding, Objection, Origin
from moot_orchestrator.report.translations import Wording

SAID: dict[Kind | None, str] = {
    "result": "{who} reported{when}: {claim}",
    "theory": "{who} reasoned{when}: {claim}",
    "forecast": "{who} forecast{when}: {claim}",
    "opinion": "{who} gave the opinion{when}: {claim}",
    None: "{who} said{when}: {claim}",
}


def _origin(prior: Prior) -> Origin:
    where = prior.model_dump(include={"question", "collection", "settled"})
    return Origin(claim=prior.origin, debate=node_parts(prior.origin)[0], **where)


def evidence(quote: Quote, kind: Kind | None, as_of: date) -> Evidence:
    return Evidence(
        quote=quote.text,
        kind=kind or kinds.possible_kinds(quote)[0],
        grade=quote.grade(as_of),
        fingerprint=quote.fingerprint,
        **quote.model_dump(exclude={"id", "text", "version", "origin"}),
    )


def finding(debate: Debate, standing: Standing) -> Finding:
    docket, detail, as_of = standing.docket, standing.docket.detail, debate.open.as_of
    say = Wording.of(debate.open.question)
    objections = [
        Objection(
            ground=d.challenge.ground,
            text=say.logged(d.ruling.reason if d.upheld else d.challenge.text),
            upheld=d.upheld,
            evidence=d.challenge.quote and evidence(d.challenge.quote, None, as_of),
        )
        for d in docket.disputes
        if d.ruling and (d.upheld or d.ruling.caveat) and d.challenge.ground != "condition"
    ]
    # Wording that has not passed the source check is not repeated: the quote stands in for it.
    traced = any(check == "source" for check, _ in docket.cleared) or any(
        objection.ground == "opinion" for objection in objections
    )
    return Finding(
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
        evidence=[evidence(quote, docket.kind, as_of) for quote in docket.claim.evidence],
        objections=objections,
        outcome_unknown=docket.kind == "forecast" and _has_passed(docket.quote, as_of),
        reason=_reason(standing, say),
        prior=docket.claim.prior and _origin(docket.claim.prior),
    )


def _attributed(docket: Docket, say: Wording) -> str:
    """The claim under its speaker's name, so that no forecast or opinion reads as a fact."""
    quote = docket.quote
    statement = docket.claim.statement
    return say(
        "{who} passed on another's words{when}: {claim}"
        if quote.second_hand
        else SAID[docket.kind],
        who=quote.speaker or say("The document “{title}”", title=quote.title),
        when=say(" in {year}", year=quote.year) if quote.year else "",
        claim=statement + "." * statement[-1].isalnum(),
    )


def _has_passed(quote: Quote, as_of: date) -> bool:
    """A forecast that names no year is taken to be for the three years after it was made."""
    ahead = [year for year in kinds.years(quote.text) if year >= (quote.year or 0)]
    return max(ahead) < as_of.year if ahead else quote.grade(as_of) == "C"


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
    return say("it was rebutted too often to anchor")
