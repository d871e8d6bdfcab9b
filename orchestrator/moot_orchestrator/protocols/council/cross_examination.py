"""Cross-examination. Where two sources disagree, the higher authority settles it."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from moot_graph.moves import Challenge, Cleared, Judgment, Retrieval, Ruling
from moot_graph.moves.payload import Hit
from moot_graph.state import Debate, Docket
from moot_knowledge.language.kinds import possible_kinds
from moot_knowledge.proof import wording
from moot_orchestrator import referee, verifying
from moot_orchestrator.hearing import examination, opening, rulings, views
from moot_orchestrator.protocols.council.tally import (
    ARBITER,
    BACKED,
    SIDES,
    authority,
    open_dispute,
)
from moot_orchestrator.referee import REFEREE
from moot_orchestrator.steps import Answer, Choose, Decide, Look, Step

if TYPE_CHECKING:
    from moot_knowledge.library import Library

SEARCHED = 6
READ = 2


def steps(debate: Debate, docket: Docket, round_: int) -> Iterator[Step]:
    if round_ == docket.claim.round:
        yield from _examine(debate, docket)
    elif round_ > docket.claim.round and open_dispute(debate, docket):
        yield from _appeal(debate, docket, round_ - docket.claim.round)


def _examine(debate: Debate, docket: Docket) -> Iterator[Step]:
    claim, quote = docket.id, docket.quote
    side = SIDES.get(docket.author, "against")
    yield Decide(f"{claim}/bearing", REFEREE, Judgment(claim=claim, aspect="bearing", answer=side))
    kind, said = possible_kinds(quote)[0], docket.claim.statement
    # A manual's "must" is a rule, and no opinion.
    kind = "theory" if kind == "opinion" and quote.tier == 1 else kind
    flaws = wording.flaws(said, quote, debate.open.question, views.vocabulary(debate))
    yield from verifying.steps(
        debate, docket, kind, [] if verifying.is_verbatim(docket) else [*flaws]
    )
    if docket.upheld:
        return
    key = f"{claim}/objections"
    if docket.author in SIDES:  # a veto is final
        yield Look(key, docket.examiner, partial(_others, debate, docket, False))
    for n, hit in enumerate(opening.hits(debate, key), 1):
        yield from _read(debate, docket, f"case{n}", hit)
        if any(ruled.challenge == f"{claim}-case{n}" for ruled in docket.upheld):
            return
    if not opening.hits(debate, key):
        yield Decide(f"{claim}/case", docket.examiner, Cleared(claim=claim, check="case"))
    yield from rulings.heard(debate, docket, examination.timeliness(debate, docket))


def _appeal(debate: Debate, docket: Docket, n: int) -> Iterator[Step]:
    key = f"{docket.id}/higher"
    yield Look(key, docket.author, partial(_others, debate, docket, True))
    for hit in opening.hits(debate, key)[n - 1 : n]:
        yield from _read(debate, docket, f"appeal{n}", hit)


async def _others(debate: Debate, docket: Docket, higher: bool, library: "Library") -> Retrieval:
    """What other documents say against it. An appeal takes either side, from a higher authority."""
    quote, focus = docket.quote, debate.open.focus
    hits = await library.evidence(quote.text, "against", focus, SEARCHED)
    hits = tuple(hit for hit in hits if hit.quote.document != quote.document)
    if higher:
        above = (hit for hit in hits if authority(hit.quote) < authority(quote))
        hits = tuple(sorted(above, key=lambda hit: -max(hit.odds or (0, 0))))
    return Retrieval(purpose="objections", query=quote.text, hits=hits[:READ])


def _read(debate: Debate, docket: Docket, name: str, hit: Hit) -> Iterator[Step]:
    own, theirs = authority(docket.quote), authority(hit.quote)

    def read(answer: Answer) -> Challenge | Cleared:
        bearing, _ = referee.rule(answer, hit.odds or (0, 0))
        if bearing == "against":
            said = rulings.OBJECTIONS["contradiction"]
            return examination.challenge(
                docket, name, "case", "contradiction", said, quote=hit.quote
            )
        note = f"{BACKED}: {hit.quote.document}" if bearing == "for" and theirs < own else ""
        return Cleared(claim=docket.id, check="case", note=note)

    key, view = f"{docket.id}/{name}", referee.view(docket.quote.text, hit.quote.text)
    yield Choose(key, docket.examiner, view, referee.OPTIONS, read)
    if raised := debate.move(key, Challenge):
        reason = (
            "a source of higher authority contradicts it"
            if theirs < own
            else "its own source has the higher authority"
            if own < theirs
            else "sources of equal authority disagree"
        )
        ruled = Ruling(
            challenge=raised.id, upheld=theirs < own, reason=reason, caveat=own == theirs
        )
        yield Decide(f"{raised.id}/ruling", ARBITER, ruled)
