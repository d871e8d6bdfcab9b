"""Rulings on challenges: by code where code can, otherwise by one narrow judgment."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Literal

from moot_graph.moves import Challenge, Judgment, MetaQuestion, Ruling
from moot_graph.quote import Quote
from moot_graph.state import Debate, Docket
from moot_knowledge.language.kinds import possible_kinds
from moot_knowledge.language.words import names, stems
from moot_orchestrator import referee
from moot_orchestrator.hearing import opening, views
from moot_orchestrator.referee import REFEREE, YES_NO
from moot_orchestrator.steps import Answer, Choose, Decide, Step

OBJECTIONS = {
    "contradiction": "another passage contradicts it",
    "confounder": "another passage points to a different cause",
    "limit": "another passage limits it",
    "circular": "it assumes a claim that assumes it",
    "converse": "it reasons from an effect back to a cause",
}
# A contradiction is put as "could both be true?", so that a habit of agreeing confirms none.
CONFIRMS = {"contradiction": "No", "confounder": "Yes"}
CONFIRM_SHARE = 0.5
DENIED = 2  # the entailment model's log-odds of a contradiction that need no second opinion
CONDITIONAL = re.compile(r"\b(?:if|when|whenever)\b(?P<given>[^,]+),(?P<then>.+)", re.IGNORECASE)


def steps(debate: Debate, docket: Docket, challenge: Challenge) -> Iterator[Step]:
    yield from _meta_debate(debate, docket, challenge)
    key = f"{challenge.id}/ruling"
    rule = partial(Ruling, challenge=challenge.id)
    if challenge.check == "source":
        # No meta-debate can make a misquotation a detail.
        reason = challenge.text.split(";")[0].split(":")[0]
        yield Decide(key, REFEREE, rule(upheld=True, reason=reason, rejects=(docket.quote.id,)))
    elif _is_detail(docket, challenge):
        reason = "the meta-debate found this a detail, not a core premise"
        yield Decide(key, REFEREE, rule(upheld=False, reason=reason))
    elif challenge.quote and challenge.objection and challenge.ground == "contradiction":
        yield from _denial(debate, docket, challenge, challenge.quote)
    elif challenge.quote and challenge.ground != "limit":
        slots = {"other": views.other(challenge.quote), "ground": challenge.ground}
        read = partial(_confirm, docket, challenge, challenge.quote)
        yield Choose(
            key, REFEREE, views.about(debate, docket, "hearing/rule", **slots), YES_NO, read
        )
    else:
        upheld, reason, caveat = _by_code(docket, challenge)
        yield Decide(key, REFEREE, rule(upheld=upheld, reason=reason, caveat=caveat))


def heard(debate: Debate, docket: Docket, checks: Iterable[Step]) -> Iterator[Step]:
    """Each check, and the ruling on any challenge that comes of it."""
    for step in checks:
        yield step
        if challenge := debate.move(step.key, Challenge):
            yield from steps(debate, docket, challenge)


def _by_code(docket: Docket, challenge: Challenge) -> tuple[bool, str, bool]:
    """Whether it is upheld, why, and whether it stays as a caveat."""
    match challenge.ground:
        case "stale" if any(_is_result(quote) for quote in _newer_contradictions(docket)):
            return True, f"{challenge.text}, and a newer result contradicts it", False
        case "stale" | "limit" | "condition":
            return False, f"kept as a caveat: {challenge.text}", True
        case "converse" if not _affirms_consequent(docket):
            return False, "its quote has no conditional that the claim reverses", False
    return True, challenge.text, False


def _newer_contradictions(docket: Docket) -> Iterator[Quote]:
    for dispute in docket.caveats:
        quote = dispute.challenge.quote
        if quote and dispute.challenge.ground == "contradiction" and _newer(quote, docket.quote):
            yield quote


def _affirms_consequent(docket: Docket) -> bool:
    """The quote says "if P, Q", and the claim goes from Q to P."""
    rule = CONDITIONAL.search(docket.quote.text)
    if rule is None:
        return False
    given, then = stems(rule["given"]), stems(rule["then"])
    parts = re.split(
        r",|\b(?:so|therefore|shows?|proves?|means?)\b", docket.claim.statement, maxsplit=1
    )
    start = stems(parts[0])
    return len(parts) > 1 and len(start & then) > len(start & given)


def _denial(debate: Debate, docket: Docket, challenge: Challenge, quote: Quote) -> Iterator[Step]:
    """Ruled as in a check. Asked whether both could be true, a small model lets a correction by."""
    said, key = docket.quote.text, f"{challenge.id}/odds"

    def read(answer: Answer) -> Ruling:
        there, back = (opening.hits(debate, k)[0].odds or (0, 0) for k in (key, f"{key}/back"))
        denied = referee.rule(answer, there)[0] == "against" or max(there[1], back[1]) >= DENIED
        return _weigh(docket, challenge, quote, denied)

    yield referee.reading(key, REFEREE, said, quote)
    yield referee.reading(f"{key}/back", REFEREE, quote.text, docket.quote)
    view = referee.view(said, quote.text)
    yield Choose(f"{challenge.id}/ruling", REFEREE, view, referee.OPTIONS, read)


def _confirm(docket: Docket, challenge: Challenge, quote: Quote, answer: Answer) -> Ruling:
    confirmed = answer.is_sure(CONFIRMS[challenge.ground], CONFIRM_SHARE)
    return _weigh(docket, challenge, quote, confirmed)


def _weigh(docket: Docket, challenge: Challenge, quote: Quote, confirmed: bool) -> Ruling:
    """The referee says whether the passage does what is alleged. Code says what follows."""
    rule = partial(Ruling, challenge=challenge.id)
    if not confirmed:
        return rule(upheld=False, reason="the passage does not say that")
    if challenge.ground == "confounder":
        upheld = docket.kind == "result" and _same_case(docket.quote, quote)
    else:
        # Two results that disagree are a contest for the verdict, not a defeat of either.
        upheld = docket.kind != "result" and _is_result(quote) and not _newer(docket.quote, quote)
        upheld = upheld or bool(challenge.objection and _corrects(quote, docket.quote))
    reason = challenge.text if upheld else f"kept as a caveat: {challenge.text}"
    return rule(upheld=upheld, reason=reason, caveat=not upheld)


def _corrects(one: Quote, other: Quote) -> bool:
    """The same source's later word, or a higher authority's."""
    outranks = one.tier and other.tier and one.tier < other.tier
    return bool(outranks or (one.source == other.source and _newer(one, other)))


def _is_result(quote: Quote) -> bool:
    return possible_kinds(quote) == ("result",)


def _newer(one: Quote, other: Quote) -> bool:
    return bool(one.date and other.date and one.date > other.date)


def _same_case(cited: Quote, other: Quote) -> bool:
    alike = cited.document == other.document or set(names(cited.text)) & set(names(other.text))
    return bool(alike) and possible_kinds(other)[0] == "result"


def _meta_debate(debate: Debate, docket: Docket, challenge: Challenge) -> Iterator[Step]:
    """Held once for a claim and its revisions, on the challenge that passes the limit."""
    revisions = reversed(debate.lineage(docket.id))
    every = (dispute.challenge for revision in revisions for dispute in revision.disputes)
    raised = [one for one in every if one.check != "timeliness" and not one.objection]
    limit = debate.open.rules.challenge_limit
    if raised[limit : limit + 1] != [challenge]:
        return

    def read(answer: Answer) -> Judgment:
        core: Literal["yes", "no"] = "yes" if answer.word == "Core" else "no"
        return Judgment(claim=docket.id, aspect="core", answer=core, confidence=answer.confidence)

    def hear(role: str, seat: str) -> Choose:
        other = challenge.quote and views.other(challenge.quote)
        slots = {"other": other, "objection": challenge.text, "seat": seat}
        view = views.about(debate, docket, "hearing/meta", **slots)
        return Choose(f"{docket.id}/meta/{role}", role, view, ("Core", "Detail"), read)

    question = MetaQuestion(claim=docket.id, challenge=challenge.id)
    yield Decide(f"{docket.id}/meta", REFEREE, question)
    yield hear(docket.author, "its author")
    yield hear(docket.examiner, "its examiner")
    if docket.answer("core", docket.author) != docket.answer("core", docket.examiner):
        yield hear(REFEREE, "referee")


def _is_detail(docket: Docket, challenge: Challenge) -> bool:
    if docket.meta is None or docket.meta.challenge != challenge.id:
        return False
    agreed = {docket.answer("core", role) for role in (docket.author, docket.examiner)} == {"no"}
    return agreed or docket.answer("core") == "no"
