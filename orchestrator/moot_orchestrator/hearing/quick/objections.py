"""One passage against one claim. Two models' words must agree, and code says what follows."""

from collections.abc import Iterator, Sequence
from functools import partial

from moot_graph.moves import Challenge, Check, Response, Ruling, Several
from moot_graph.moves.findings import Finding, Reading
from moot_graph.moves.notes import Note
from moot_graph.quote import Quote
from moot_graph.state import Debate, Docket
from moot_orchestrator import referee
from moot_orchestrator.hearing import shelf
from moot_orchestrator.hearing.findings import flat
from moot_orchestrator.hearing.quick import words
from moot_orchestrator.referee import REFEREE, YES_NO
from moot_orchestrator.steps import Answer, Choose, Decide, Step, View

# Each is asked apart, the gravest first: given a choice among them, a small model picks one always.
GROUNDS = ("corrected", "confounder", "limit")
CHECKS: dict[str, Check] = {"corrected": "source", "limit": "preconditions"}
QUESTIONS = {
    "corrected": "Has this been corrected?",
    "confounder": "Could something else have caused this?",
    "limit": "How far does this hold?",
    "contradiction": "Does another passage contradict this?",
}
REASONS = {
    "corrected": "another passage corrects it",
    "confounder": "another passage points to a different cause",
    "limit": "another passage limits it",
    "contradiction": "another passage contradicts it",
}
FIRM = 0.8  # a small model leans to "Yes"
DISMISSED = "the passage does not say that"


def steps(
    debate: Debate,
    docket: Docket,
    name: str,
    quote: Quote,
    objection: str | None = None,
    denial: bool = False,
    grounds: Sequence[str] = GROUNDS,
) -> Iterator[Step]:
    """`objection` is the words of the person who brought `quote`.

    With that or `denial`, the referee is also asked whether it simply says the contrary.
    """
    # A source's later document may give a new figure without calling the old one wrong.
    revises = quote.document != docket.quote.document and quote.source == docket.quote.source
    if not docket.upheld:
        if revises:
            yield from _denial(debate, docket, f"{name}b", quote, objection)
        if not debate.move(f"{docket.id}/{name}b", Challenge):
            yield from _offered(debate, docket, name, quote, objection, grounds)
        heard = (d for d in docket.caveats if d.challenge.id == f"{docket.id}-{name}")
        if (objection or denial) and not revises and not any(heard):
            yield from _denial(debate, docket, f"{name}b", quote, objection)
    elif not docket.response:
        conceded = Response(claim=docket.id, position="concede")
        yield Decide(f"{docket.id}/response", docket.author, conceded)


def _offered(
    debate: Debate,
    docket: Docket,
    name: str,
    quote: Quote,
    objection: str | None,
    grounds: Sequence[str],
) -> Iterator[Step]:
    elsewhere = quote.document != docket.quote.document
    # A sentence from afar may lean on the one before it.
    passage = flat(f"{quote.context if elsewhere else ''} {words.shown([quote])}")
    title = quote.title if elsewhere else ""
    # A person's objection is never passed over.
    lost = None if objection else quote
    for ground in grounds:
        key = f"{docket.id}/{name}/{ground}"
        slots = {
            "claim": docket.claim.statement,
            "quote": passage,
            "title": title,
            "ground": ground,
        }
        examine = partial(_examined, challenge(docket, name, quote, objection, ground))
        yield Choose(key, docket.examiner, View("quick/object", slots), YES_NO, examine, lost)
        if raised := debate.move(key, Challenge):
            rule = partial(_rule, debate, docket, raised, quote)
            yield Choose(f"{raised.id}/ruling", REFEREE, View("quick/rule", slots), YES_NO, rule)
        if not debate.move(key, Note):
            return


def _is_firm(answer: Answer) -> bool:
    return answer.word == "Yes" and (answer.confidence or 1) >= FIRM


def _examined(raised: Challenge, answer: Answer) -> Challenge | Note:
    if _is_firm(answer):
        return raised
    return Note(on=raised.target, aspect="objection", answer="none", confidence=answer.confidence)


def _rule(
    debate: Debate, docket: Docket, raised: Challenge, quote: Quote, answer: Answer
) -> Several:
    return _ruled(debate, docket, raised, quote, _is_firm(answer))


def _denial(
    debate: Debate, docket: Docket, name: str, quote: Quote, objection: str | None
) -> Iterator[Step]:
    """Asked apart: offered this among the others, a small model calls anything a contradiction."""
    key, claim = f"{docket.id}/{name}", docket.claim.statement

    def read(answer: Answer) -> Challenge | Note:
        bearing, chance = referee.rule(answer, shelf.hits(debate, f"{key}/odds")[0].odds or (0, 0))
        if bearing == "against":
            return challenge(docket, name, quote, objection, "contradiction")
        return Note(on=docket.id, aspect="objection", answer="none", confidence=chance)

    yield referee.reading(f"{key}/odds", docket.examiner, claim, quote)
    yield Choose(key, docket.examiner, referee.view(claim, quote.text), referee.OPTIONS, read)
    if raised := debate.move(key, Challenge):
        yield Decide(f"{raised.id}/ruling", REFEREE, _ruled(debate, docket, raised, quote, True))


def challenge(
    docket: Docket, name: str, quote: Quote, objection: str | None, ground: str
) -> Challenge:
    return Challenge(
        id=f"{docket.id}-{name}",
        target=docket.id,
        check=CHECKS.get(ground, "case"),
        ground=ground,
        text=QUESTIONS[ground],
        quote=quote,
        objection=objection,
    )


def _ruled(
    debate: Debate, docket: Docket, challenge: Challenge, quote: Quote, tells: bool
) -> Several:
    """A passage that tells becomes a finding, so that the memo can cite it."""
    if not tells:
        return Several(moves=(Ruling(challenge=challenge.id, upheld=False, reason=DISMISSED),))
    upheld = _fells(challenge.ground, quote, docket.quote)
    ruling = Ruling(
        challenge=challenge.id, upheld=upheld, reason=REASONS[challenge.ground], caveat=not upheld
    )
    if not (docket.claim.issue and debate.frame):
        return Several(moves=(ruling,))
    caution = Finding(
        id=caution_id(challenge),
        issue=docket.claim.issue,
        text=flat(quote.text),
        evidence=(quote,),
        bearing="caution",
    )
    return Several(moves=(ruling, Reading(passages=(), findings=(caution,))))


def caution_id(challenge: Challenge) -> str:
    return f"F{challenge.id}"


def _fells(ground: str, quote: Quote, cited: Quote) -> bool:
    """Two sources that disagree are a contest for the verdict, and no defeat of either."""
    if ground == "confounder":
        return quote.document == cited.document
    later = (quote.date or "") > (cited.date or "")
    own = quote.source == cited.source and (later or quote.document == cited.document)
    outranks = bool(quote.tier and cited.tier and quote.tier < cited.tier)
    return ground != "limit" and (own or outranks)
