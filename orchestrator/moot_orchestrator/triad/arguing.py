"""One side's round: screen sentences, then make or revise a claim from one of them."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from moot_graph.moves import Claim, Pass, Screening
from moot_graph.quote import Quote
from moot_graph.state import PROPONENT, SKEPTIC, Debate, Docket
from moot_knowledge import grounding
from moot_orchestrator.asking import schema
from moot_orchestrator.steps import Answer, Choose, Decide, Doubted, Look, Part, Refused, Step, Write
from moot_orchestrator.triad import judging, opening, views
from moot_orchestrator.triad.motion import Motion

CLAIM_TOKENS = 100
SCREEN_OPTIONS = {"policy": ("For", "Against", "Neutral"), "fact": ("Yes", "No", "Unknown")}


def author(round_: int) -> str:
    return PROPONENT if round_ % 2 else SKEPTIC


def steps(debate: Debate) -> Iterator[Step]:
    round_, rules = debate.rounds + 1, debate.open.rules
    role = author(round_)
    side = debate.side_of(role)
    fallen = _to_revise(debate, role)
    source = f"research/{fallen.id if fallen else role}"
    if fallen:
        yield Look(source, role, partial(opening.research, debate, role, fallen.claim.statement))

    earlier = _screened_before(debate, round_)
    taken = {q.text for docket in debate.claims.values() for q in docket.claim.evidence}
    fresh = [h.quote for h in opening.hits(debate, source) if h.quote.text not in taken]
    shortlist: list[Quote] = []
    quota = opening.SCREENINGS * rules.shortlist
    for quote in fresh:
        if len(shortlist) == rules.shortlist or (quote.id not in earlier and not quota):
            break
        screening = earlier.get(quote.id)
        if screening is None:
            quota -= 1
            key = f"screen/{round_}/{quote.id}"
            yield _screen(debate, key, role, quote)
            move = debate.turns[key].move
            screening = move if isinstance(move, Screening) else None
        if screening and screening.bearing == side:
            shortlist.append(quote)
    if not shortlist and not fallen:
        # What the other side came across, and could not use.
        theirs = (h.quote for h in opening.hits(debate, f"research/{author(round_ + 1)}"))
        spare = [q for q in theirs if q.id in earlier and earlier[q.id].bearing == side]
        shortlist = [quote for quote in spare if quote.text not in taken][: rules.shortlist]
    if shortlist:
        yield _assert(debate, round_, shortlist, fallen)
    yield Decide(f"pass/{round_}", role, Pass(round=round_))


def _to_revise(debate: Debate, role: str) -> Docket | None:
    """The claim of this side's last round, if it chose to revise it."""
    own = [d for d in debate.claims.values() if d.author == role][-1:]
    recent = (d for d in own if d.claim.round == debate.rounds - 1)
    return next((docket for docket in recent if docket.response == "revise"), None)


def _screened_before(debate: Debate, round_: int) -> dict[str, Screening]:
    """From earlier pairs of rounds only, so that going second is no advantage."""
    pair_start = round_ - (round_ + 1) % 2
    return {
        turn.move.quote: turn.move
        for key, turn in debate.turns.items()
        if isinstance(turn.move, Screening) and int(key.split("/")[1]) < pair_start
    }


def _screen(debate: Debate, key: str, role: str, quote: Quote) -> Choose:
    motion = Motion.of(debate)
    options = SCREEN_OPTIONS[motion.genre]

    def read(answer: Answer) -> Screening:
        bearing = judging.bearing(answer, options)
        return Screening(quote=quote.id, bearing=bearing, confidence=answer.confidence)

    ask = Part(f"screen_{motion.genre}", {"motion": motion.text})
    return Choose(key, role, views.view(debate, views.sentence(quote), ask), options, read)


def _assert(debate: Debate, round_: int, shown: Sequence[Quote], fallen: Docket | None) -> Write:
    role = author(round_)

    def read(reply: Any) -> Claim:
        quote, statement = shown[reply.id - 1], " ".join(reply.claim.split())
        if len(statement) < 10:
            raise Refused("the claim is empty")
        claim = Claim(
            id=f"C{round_}",
            round=round_,
            statement=statement,
            evidence=(quote,),
            revises=fallen.id if fallen else None,
        )
        for flaw in grounding.flaws(statement, quote, debate.open.question, views.vocabulary(debate)):
            raise Doubted(str(flaw), claim)
        return claim

    parts = views.cited(shown)
    if fallen:
        slots = {"claim": fallen.claim.statement, "reason": fallen.upheld[0].reason}
        parts.append(Part("revise", slots))
    view = views.view(debate, *parts, Part("assert", {"side": debate.side_of(role)}))
    shape = schema(id=list(range(1, len(shown) + 1)), claim=str)
    return Write(f"assert/{round_}", role, view, shape, CLAIM_TOKENS, read)
