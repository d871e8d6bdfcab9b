"""The Arbiter's arithmetic: weights, the Borda count, convergence and the outcome."""

from collections.abc import Iterator
from functools import cached_property
from math import inf
from statistics import fmean

from moot_graph.moves import Cleared
from moot_graph.moves.deliberation import Audit, Ballot, Plans, Rating
from moot_graph.moves.payload import Side
from moot_graph.moves.setup import RedLine
from moot_graph.quote import Quote
from moot_graph.standing import standings
from moot_graph.state import PROPONENT, SKEPTIC, Debate, Dispute, Docket
from moot_graph.verdict import TOP

AUDITOR, ARBITER = "auditor", "arbiter"
SIDES: dict[str, Side] = {PROPONENT: "for", SKEPTIC: "against"}
VOTERS = (*SIDES, AUDITOR)
CONSENSUS, VETOED, ESCALATED = "CONSENSUS_REACHED", "VETOED_BY_AUDIT", "ESCALATED_TO_HITL"
BACKED = "a source of higher authority bears it out"

FAILED_CONFIDENCE = 0.6
FAILED_WEIGHT = 0.8
SILENT_CONFIDENCE = 0.5  # of a role that found nothing to say
CONVERGENCE = 0.85
MOST_SAFETY_RISK = 7


def authority(quote: Quote) -> float:
    """Lower is higher. A source without a tier ranks last."""
    return quote.tier or inf


def plans_of(debate: Debate) -> tuple[str, ...]:
    named = debate.move("plans", Plans)
    return named.plans if named else debate.open.setup.plans


def plan_of(docket: Docket) -> int:
    """A veto's id is V, its plan, a dot and its red line."""
    rating = docket.claim.rating
    return rating.plan if rating else int(docket.id[1:].partition(".")[0])


def miscited(docket: Docket) -> bool:
    return any(ruling.rejects for ruling in docket.upheld)


def confidence(docket: Docket) -> float:
    stated = docket.claim.rating.confidence if docket.claim.rating else 1
    return stated * FAILED_CONFIDENCE ** miscited(docket)


def open_dispute(debate: Debate, docket: Docket) -> Dispute | None:
    turns = debate.examination(docket.id)
    backed = any(isinstance(t.move, Cleared) and t.move.note.startswith(BACKED) for t in turns)
    tied = (dispute for dispute in docket.caveats if dispute.challenge.ground == "contradiction")
    return None if backed or docket.upheld else next(tied, None)


class Tally:
    def __init__(self, debate: Debate) -> None:
        self.debate, self.plans = debate, plans_of(debate)
        self.numbers = range(1, len(self.plans) + 1)
        self.vetoes = [docket for docket in debate.dockets if docket.author == AUDITOR]
        self.allowed = [n for n in self.numbers if n not in map(plan_of, self.vetoes)]
        self.statements = [docket for docket in debate.dockets if docket.author != AUDITOR]
        self.live = [docket for docket in self.statements if plan_of(docket) in self.allowed]

    def red_line(self, veto: Docket) -> RedLine:
        return self.debate.open.setup.red_lines[int(veto.id.partition(".")[2]) - 1]

    @cached_property
    def standing(self) -> list[Docket]:
        claims = standings(self.debate)
        return [docket for docket in self.debate.dockets if claims[docket.id].status == "anchor"]

    @cached_property
    def open(self) -> list[tuple[Docket, Dispute]]:
        """One for each pair of sentences, from whichever side it was raised."""
        found = ((d, tie) for d in self.live if (tie := open_dispute(self.debate, d)))
        pairs = {frozenset((d.quote, tie.challenge.quote)): (d, tie) for d, tie in found}
        return list(pairs.values())

    @cached_property
    def settled(self) -> list[Docket]:
        ended = (docket for docket in self.live if docket in self.standing or docket.upheld)
        return [docket for docket in ended if not open_dispute(self.debate, docket)]

    @cached_property
    def convergence(self) -> float:
        """A source counts once for a side of a plan, however often it is cited."""
        sound = (docket for docket in self.settled if not miscited(docket))
        agreed = len({(plan_of(d), d.side, d.quote.source) for d in sound})
        return agreed / (agreed + len(self.open)) if agreed else 0

    def audits(self, plan: int, line: RedLine) -> list[Audit]:
        """The Auditor's findings, less each "kept" that the Arbiter was asked and did not share."""
        own, second = (
            [a for a in self.debate.moves(Audit, role) if (a.plan, a.red_line) == (plan, line.id)]
            for role in (AUDITOR, ARBITER)
        )
        denied = {audit.quote for audit in second if audit.finding != "kept"}
        return [audit for audit in own if audit.finding != "kept" or audit.quote not in denied]

    def compliance(self, plan: int, line: RedLine) -> str:
        """A breach that the Auditor sees and the Arbiter does not confirm is in doubt."""
        if any(plan_of(veto) == plan and self.red_line(veto) == line for veto in self.vetoes):
            return "breached"
        found = {audit.finding for audit in self.audits(plan, line)}
        return "in doubt" if "breach" in found else "kept" if "kept" in found else "not shown"

    def weight(self, role: str) -> float:
        return FAILED_WEIGHT ** sum(miscited(d) for d in self.statements if d.author == role)

    def confidence(self, role: str) -> float:
        own = [confidence(docket) for docket in self.statements if docket.author == role]
        own += [rating.confidence for rating in self.debate.moves(Rating, role)]
        return fmean(own) if own else SILENT_CONFIDENCE

    def risk(self, plan: int, kind: str) -> int:
        """The highest that anyone gave. A statement that has fallen counts for nothing."""
        given = [docket.claim.rating for docket in self.statements if not docket.upheld]
        ratings = (*filter(None, given), *self.debate.moves(Rating))
        return max((getattr(rating, kind) for rating in ratings if rating.plan == plan), default=0)

    @cached_property
    def borda(self) -> dict[int, float]:
        """Best first. A plan gets a point for each that it beats, and half for a tie."""
        scores = dict.fromkeys((*self.allowed, 0), 0.0)
        for role in VOTERS:
            if ballot := self.debate.move(f"ballot/{role}", Ballot):
                for plan, share in ballot.shares.items():
                    others = [s for other, s in ballot.shares.items() if other != plan]
                    points = sum((share > s) + (share == s) / 2 for s in others)
                    scores[plan] += points * self.confidence(role) * self.weight(role)
        return {plan: round(scores[plan], 3) for plan in sorted(scores, key=lambda n: -scores[n])}

    @property
    def winner(self) -> int:
        return next(iter(self.borda))

    @cached_property
    def grounds(self) -> list[Docket]:
        """The anchors on which the outcome rests."""
        if not self.allowed:
            return [veto for veto in self.vetoes if veto in self.standing]
        side, plans = ("for", [self.winner]) if self.winner else ("against", self.allowed)
        own = (d for d in self.standing if d.side == side and plan_of(d) in plans)
        return sorted(own, key=lambda docket: authority(docket.quote))[:TOP]

    @cached_property
    def obstacles(self) -> list[str]:
        return list(self._obstacles())

    @property
    def outcome(self) -> str:
        if self.plans and not self.allowed:
            return VETOED
        return ESCALATED if self.obstacles else CONSENSUS

    def _obstacles(self) -> Iterator[str]:
        debate, winner = self.debate, self.winner
        for role in dict.fromkeys(role for role, _ in debate.failures):
            yield f"The {role} failed to answer"
        if not all(f"ballot/{role}" in debate.turns for role in VOTERS):
            yield "The hearing did not reach its vote"
            return
        if self.open and self.convergence < CONVERGENCE:
            yield f"Convergence is {self.convergence:.2f}, under {CONVERGENCE}"
        if list(self.borda.values()).count(self.borda[winner]) > 1:
            yield "The count is tied"
        elif not self.grounds:
            yield "No statement that stands speaks for the winner of the count"
        if (safety := self.risk(winner, "safety")) > MOST_SAFETY_RISK:
            yield f"Plan {winner} has a safety risk of {safety}, over {MOST_SAFETY_RISK}"
        for line in debate.open.setup.red_lines if winner else ():
            if (state := self.compliance(winner, line)) == "in doubt":
                yield f"It is in doubt whether plan {winner} keeps red line {line.id}"
            elif state != "kept":
                yield f"No document shows that plan {winner} keeps red line {line.id}"
