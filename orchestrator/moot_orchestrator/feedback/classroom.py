"""A person takes a role's seat. Code, and no model, finds what they left out."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel

from moot_graph.analysts.projection import node_id
from moot_graph.errors import BadInput
from moot_graph.standing import standing
from moot_graph.state import Debate, Docket
from moot_graph.storage.feedback import Omission, Seat
from moot_knowledge.language.words import stems
from moot_knowledge.proof.sentence import faults
from moot_orchestrator.report import claim_entries
from moot_orchestrator.report.brief import Evidence

MENTIONED = 1 / 2  # of a condition's own words


class Attack(BaseModel, frozen=True):
    text: str
    evidence: Evidence | None


class Card(BaseModel, frozen=True):
    id: str
    side: str | None
    text: str
    evidence: Evidence
    further: list[Evidence]  # its other quotes
    conditions: list[str]
    challenges: list[Attack]  # without their rulings


class Exercise(BaseModel, frozen=True):
    id: str
    question: str
    seat: Seat
    claims: list[Card]


def exercise(debate: Debate, seat: Seat) -> Exercise:
    """No status, ruling, verdict or conclusion. A Skeptic sees no challenge either."""
    day = debate.open.as_of
    cards = [
        Card(
            id=docket.id,
            side=docket.side,
            text=docket.claim.statement,
            evidence=claim_entries.evidence(docket.quote, docket.kind, day),
            further=[claim_entries.evidence(q, None, day) for q in docket.claim.evidence[1:]],
            conditions=[p.text for p in docket.preconditions],
            challenges=[
                Attack(text=c.text, evidence=c.quote and claim_entries.evidence(c.quote, None, day))
                for c in docket.questions
                if seat == "synthesizer" and c.ground != "condition"
            ],
        )
        for docket in debate.dockets
    ]
    return Exercise(id=debate.id, question=debate.open.question, seat=seat, claims=cards)


def picked(debate: Debate, names: Sequence[str]) -> list[Docket]:
    keys = dict.fromkeys(name.strip().removeprefix(f"{debate.id}-").upper() for name in names)
    if not keys or keys.keys() - debate.claims.keys():
        raise BadInput(f"Pick one or more of the claims: {', '.join(debate.claims) or 'none'}.")
    return [debate.claims[key] for key in keys]


def omissions(debate: Debate, seat: Seat, chosen: list[Docket], text: str) -> Iterator[Omission]:
    quotes = [quote for docket in chosen for quote in docket.claim.evidence]
    quotes += [d.challenge.quote for one in chosen for d in one.disputes if d.challenge.quote]
    own = " ".join(
        word for word in text.split() if word.strip("[](),.;:").upper() not in debate.claims
    )
    for fault in faults(own, quotes, known=debate.open.question, counts=range(1, len(quotes) + 1)):
        yield Omission(kind="number", text=f"In your answer, {fault}.")
    yield from (_as_skeptic if seat == "skeptic" else _as_synthesizer)(debate, chosen, text)


def _as_synthesizer(debate: Debate, chosen: list[Docket], text: str) -> Iterator[Omission]:
    for docket in chosen:
        claim = claim_entries.entry(debate, standing(debate, docket.id))
        if claim.reason:
            said = f"You rely on {docket.id}, which is no anchor: {claim.reason.rstrip('.')}."
            yield Omission(kind="rejected", text=said, node=claim.id)
        for needed in (p.text for p in docket.preconditions if p.essential and not claim.reason):
            words = stems(needed) - stems(debate.open.question)
            if len(words & stems(text)) < MENTIONED * len(words):
                said = f"{docket.id} fails without a condition that you do not name: {needed}"
                yield Omission(kind="precondition", text=said, node=claim.id)
    for docket in debate.dockets:
        unheard = docket.side not in {one.side for one in chosen}
        if unheard and standing(debate, docket.id).status == "anchor":
            said = (
                f"You cite nothing {docket.side}, where {docket.id} stands: “{docket.quote.text}”"
            )
            yield Omission(kind="side", text=said, node=node_id(debate, docket.id))


def _as_skeptic(debate: Debate, chosen: list[Docket], _: str) -> Iterator[Omission]:
    for docket in debate.dockets:
        node = node_id(debate, docket.id)
        if docket.upheld and docket not in chosen:
            said = f"You let {docket.id} pass, which fell: {docket.upheld[0].reason.rstrip('.')}."
            yield Omission(kind="challenge", text=said, node=node)
        elif docket in chosen and standing(debate, docket.id).status == "anchor":
            said = f"{docket.id} passed its checks. If you have evidence, challenge the brief."
            yield Omission(kind="survived", text=said, node=node)
