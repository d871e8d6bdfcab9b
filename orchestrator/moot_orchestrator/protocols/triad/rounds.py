"""One side's round: screen sentences, then make or revise a claim from one of them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from moot_graph.moves import Claim, Pass, Prior, Screening
from moot_graph.moves.payload import Side
from moot_graph.quote import Quote
from moot_graph.state import PROPONENT, SKEPTIC, Debate, Docket
from moot_knowledge.language.kinds import possible_kinds
from moot_knowledge.language.tone import same_outcome
from moot_knowledge.proof import wording
from moot_orchestrator.hearing import filtered, opening, views
from moot_orchestrator.hearing.claims import screen, worded
from moot_orchestrator.llm.replies import schema
from moot_orchestrator.steps import Decide, Step, Write

CLAIM_TOKENS = 120
# A reading this sure ends the search early.
CLEARLY = 0.45
# How many places a candidate loses for being more of what its side has.
PUT_BACK = 10


def author(round_: int) -> str:
    return PROPONENT if round_ % 2 else SKEPTIC


def steps(debate: Debate) -> Iterator[Step]:
    round_, rules = debate.rounds + 1, debate.open.rules
    role = author(round_)
    side = debate.side_of(role)
    fallen = _to_revise(debate, role)
    earlier = _screened(debate, before=round_ - (round_ + 1) % 2)
    taken = {q.text for docket in debate.claims.values() for q in docket.claim.evidence}
    taken |= filtered.passages(debate).keys()
    own, theirs = (opening.candidates(debate, r) for r in (role, author(round_ + 1)))
    priors = {prior.hit.quote.id: prior for prior in debate.priors}
    # What the other side came across, and could not use, needs no second reading.
    spare = [hit for hit in theirs if hit.quote.id in earlier]
    by_text: dict[str, Quote] = {}
    for quote in (hit.quote for hit in (*own, *spare) if hit.quote.text not in taken):
        by_text.setdefault(quote.text, quote)
    found = list(by_text.values())
    cited = [docket.quote for docket in debate.claims.values() if docket.side == side]
    standing = [d.quote for d in debate.claims.values() if d.side == side and not d.upheld]
    found = [q for q in found if not any(wording.repeats(q, c) for c in standing)]
    place = {
        q.id: n + PUT_BACK * (q.id not in priors and _adds_little(q, cited))
        for n, q in enumerate(found)
    }
    found.sort(key=lambda quote: (not _could_revise(debate, fallen, quote), place[quote.id]))
    read = {quote.id: earlier[quote.id] for quote in found if quote.id in earlier}
    for quote in [q for q in found if q.id not in read][: opening.SCREENINGS * rules.shortlist]:
        if len(_best(found, read, side, CLEARLY)) >= rules.shortlist:
            break
        for step in screen(debate, f"screen/{round_}/{quote.id}", role, quote):
            yield step
            move = debate.turns[step.key].move
            if not isinstance(move, Screening):
                break
            read[quote.id] = move
            if move.bearing == "beside":
                break
    if shortlist := _best(found, read, side)[: rules.shortlist]:
        if prior := next((priors[q.id] for q in shortlist if q.id in priors), None):
            yield _carry(debate, round_, prior, fallen)
        yield _assert(debate, round_, shortlist, fallen)
    yield Decide(f"pass/{round_}", role, Pass(round=round_))


def _to_revise(debate: Debate, role: str) -> Docket | None:
    """The claim of this side's last round, if it chose to revise it."""
    own = [d for d in debate.claims.values() if d.author == role][-1:]
    recent = (d for d in own if d.claim.round == debate.rounds - 1)
    return next((docket for docket in recent if docket.response == "revise"), None)


def _could_revise(debate: Debate, fallen: Docket | None, quote: Quote) -> bool:
    """A revision makes the same point from a new citation. Anything else is a new claim."""
    subject = opening.leads_of(debate).subject
    return fallen is not None and same_outcome(fallen.quote.text, quote.text, subject)


def _adds_little(quote: Quote, cited: Sequence[Quote]) -> bool:
    """A second forecast, or one more theory or mere sequence of events from the same source."""
    kind = possible_kinds(quote)[0]
    alike = [other for other in cited if possible_kinds(other)[0] == kind]
    if kind == "result":
        alike = [o for o in alike if all(wording.only_sequence(q.text) for q in (o, quote))]
    return any(kind == "forecast" or other.source == quote.source for other in alike)


def _screened(debate: Debate, before: int) -> dict[str, Screening]:
    """Both sides' readings. Taken from earlier pairs of rounds, going second is no advantage."""
    return {
        turn.move.quote: turn.move
        for key, turn in debate.turns.items()
        if isinstance(turn.move, Screening) and int(key.split("/")[1]) < before
    }


def _best(
    quotes: Sequence[Quote], read: Mapping[str, Screening], side: Side, share: float = 0
) -> list[Quote]:
    """Those read as `side`'s with at least that confidence, the clearest first."""
    sureness = {q.id: read[q.id].confidence or 1 for q in quotes if q.id in read}
    own = [q for q in quotes if q.id in read and read[q.id].bearing == side]
    return sorted((q for q in own if sureness[q.id] >= share), key=lambda q: -sureness[q.id])


def _carry(debate: Debate, round_: int, prior: Prior, fallen: Docket | None) -> Decide:
    quote = prior.hit.quote
    claim = Claim(
        id=f"C{round_}",
        round=round_,
        statement=prior.statement,
        evidence=(quote,),
        revises=fallen.id if fallen and _could_revise(debate, fallen, quote) else None,
        prior=prior.model_copy(update={"calls": ()}),
    )
    return Decide(f"assert/{round_}", author(round_), claim)


def _assert(debate: Debate, round_: int, shown: Sequence[Quote], fallen: Docket | None) -> Write:
    role = author(round_)

    def read(reply: Any) -> Claim:
        quote = shown[reply.id - 1]
        statement, fault = worded(debate, reply.claim, quote)
        return Claim(
            id=f"C{round_}",
            round=round_,
            statement=statement,
            evidence=(quote,),
            revises=fallen.id if fallen and _could_revise(debate, fallen, quote) else None,
            draft_fault=str(fault) if fault else None,
        )

    revised = None
    if fallen and any(_could_revise(debate, fallen, quote) for quote in shown):
        revised = {"claim": fallen.claim.statement, "reason": fallen.upheld[0].reason}
    view = views.view(
        debate,
        "triad/assert",
        quotes=[views.cited(quote) for quote in shown],
        fallen=revised,
        side=debate.side_of(role),
        keep=wording.to_keep(shown[0]) if len(shown) == 1 else "",
    )
    shape = schema(id=list(range(1, len(shown) + 1)), claim=str)
    only = shown[0] if len(shown) == 1 else None
    return Write(f"assert/{round_}", role, view, shape, CLAIM_TOKENS, read, only)
