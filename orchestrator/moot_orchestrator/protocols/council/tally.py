"""The Arbiter's arithmetic: weights, the Borda count, convergence and the outcome."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf
from statistics import fmean
from typing import Literal

from moot_graph.moves import Claim, Failure, Turn
from moot_graph.moves.deliberation import Audit, Ballot, Contradiction, Plans, Rating
from moot_graph.moves.findings import Finding
from moot_graph.moves.setup import RedLine
from moot_graph.quote import Quote
from moot_graph.standing import standings
from moot_graph.state import PROPONENT, SKEPTIC, Debate, Docket
from moot_graph.verdict import TOP, ranked
from moot_graph.weighing import Weighing, weigh
from moot_orchestrator.hearing import memo
from moot_orchestrator.report.translations import Wording

AUDITOR, ARBITER = "auditor", "arbiter"
VOTERS = (PROPONENT, SKEPTIC, AUDITOR)
CONSENSUS, VETOED, ESCALATED = "CONSENSUS_REACHED", "VETOED_BY_AUDIT", "ESCALATED_TO_HITL"
RED_LINES = "I0"  # the issue of the Auditor's findings
# In the order in which a brief tells them, so that its citations follow what they show.
Compliance = Literal["not shown", "kept", "in doubt", "breached"]
Pair = tuple[Finding, Finding]

FAILED_CONFIDENCE = 0.6
FAILED_WEIGHT = 0.8
SILENT_CONFIDENCE = 0.5  # of a role that found nothing to say
CONVERGENCE = 0.85
MOST_SAFETY_RISK = 7
UNSETTLED = {"in doubt": "It is in doubt whether", "not shown": "No document shows that"}
SPELLED_OUT = 2


def authority(source: Quote | Finding) -> float:
    """Lower is higher. A source without a tier ranks last."""
    return (source.evidence[0] if isinstance(source, Finding) else source).tier or inf


def plans_of(debate: Debate) -> tuple[str, ...]:
    named = debate.move("plans", Plans)
    return named.plans if named else debate.open.setup.plans


def plan_of(about: Claim | Finding) -> int:
    """Plan 2 is the frame's option X2. A lone plan is no option."""
    return int(about.option[1:]) if about.option else 1


def audits(debate: Debate, plan: int, line: RedLine) -> list[Audit]:
    """The Auditor's, less a "kept" that the Arbiter denied and a breach that "kept" outranks."""
    own, second = (
        [a for a in debate.moves(Audit, role) if (a.plan, a.red_line) == (plan, line.id)]
        for role in (AUDITOR, ARBITER)
    )
    denied = {audit.quote for audit in second if audit.finding != "kept"}
    kept = [one for one in own if one.finding == "kept" and one.quote not in denied]
    highest = min((authority(one.quote) for one in kept), default=inf)
    breaches = [one for one in own if one.finding == "breach" and authority(one.quote) <= highest]
    return sorted([*breaches, *kept], key=lambda audit: authority(audit.quote))


class Tally:
    def __init__(self, debate: Debate) -> None:
        self.debate, self.plans = debate, plans_of(debate)
        self.numbers = range(1, len(self.plans) + 1)
        self.vetoes = [docket for docket in debate.dockets if docket.author == AUDITOR]
        vetoed = {plan_of(veto.claim) for veto in self.vetoes}
        self.allowed = [n for n in self.numbers if n not in vetoed]
        self.statements = [d for d in debate.dockets if d.author != AUDITOR and not d.revised_by]
        self.has_evidence = bool(debate.claims)

    def name(self, plan: int) -> str:
        """In its own words, since its number is not its rank."""
        return f"“{self.plans[plan - 1]}”" if plan else "doing nothing for now"

    def red_line(self, veto: Docket) -> RedLine:
        """A veto's id is V, its plan, a dot and its red line."""
        return self.debate.open.setup.red_lines[int(veto.id.partition(".")[2]) - 1]

    @cached_property
    def weighing(self) -> Weighing:
        return weigh(self.debate)

    @cached_property
    def standing(self) -> list[Docket]:
        """The best first."""
        anchors = [one for one in standings(self.debate).values() if one.status == "anchor"]
        return [one.docket for one in ranked(self.debate, anchors)]

    @cached_property
    def _contradictions(self) -> list[Pair]:
        """Each with the higher authority first, from the highest down."""
        found = self.debate.findings
        named = dict.fromkeys(frozenset((c.one, c.other)) for c in self.debate.moves(Contradiction))
        pairs = (sorted((found[key] for key in sorted(keys)), key=authority) for keys in named)
        return sorted(((one, other) for one, other in pairs), key=lambda pair: authority(pair[0]))

    @cached_property
    def outranked(self) -> dict[str, Finding]:
        """By a finding's id, the one of higher authority that contradicts it, and holds."""
        beaten: dict[str, Finding] = {}
        for one, other in self._contradictions:
            if authority(one) < authority(other) and not (one.id in beaten or self.fell(one)):
                beaten.setdefault(other.id, one)
        return beaten

    @cached_property
    def open(self) -> list[Pair]:
        """Between equals that both hold, on a plan that is not vetoed."""
        return [
            pair
            for pair in self._contradictions
            if authority(pair[0]) == authority(pair[1])
            and any(plan_of(one) in self.allowed for one in pair)
            and not any(one.id in self.outranked or self.fell(one) for one in pair)
        ]

    def fell(self, finding: Finding) -> bool:
        return self.weighing.findings[finding.id].status == "rejected"

    @cached_property
    def convergence(self) -> float:
        """A source counts once for a side of a plan, however often it is cited."""
        disputed = {one.id for pair in self.open for one in pair}
        settled = {
            (plan_of(one.finding), one.side, one.finding.source)
            for one in self.weighing.findings.values()
            if one.status == "stands" or one.finding.id in self.outranked
            if one.finding.id not in disputed and plan_of(one.finding) in self.allowed
        }
        return len(settled) / (len(settled) + len(self.open)) if settled else 0

    def compliance(self, plan: int, line: RedLine) -> Compliance:
        """A breach that the Auditor sees and the Arbiter does not confirm is in doubt."""
        if any(plan_of(v.claim) == plan and self.red_line(v) == line for v in self.vetoes):
            return "breached"
        found = {audit.finding for audit in audits(self.debate, plan, line)}
        return "in doubt" if "breach" in found else "kept" if "kept" in found else "not shown"

    @cached_property
    def _ratings(self) -> list[Rating]:
        return self.debate.moves(Rating)

    def rating(self, statement: Docket) -> Rating | None:
        first = self.debate.lineage(statement.id)[-1].id
        return next((rating for rating in self._ratings if rating.claim == first), None)

    def miscited(self, statement: Docket) -> bool:
        """It gave a figure or a name that its quotes lack, or the referee found one misread."""
        versions = self.debate.lineage(statement.id)
        return any(d.claim.draft_fault or any(r.rejects for r in d.upheld) for d in versions)

    def stated(self, statement: Docket) -> float:
        rating = self.rating(statement)
        given = rating.confidence if rating else SILENT_CONFIDENCE
        return given * FAILED_CONFIDENCE ** self.miscited(statement)

    def weight(self, role: str) -> float:
        return FAILED_WEIGHT ** sum(self.miscited(d) for d in self.statements if d.author == role)

    def confidence(self, role: str) -> float:
        own = [self.stated(docket) for docket in self.statements if docket.author == role]
        own += [one.confidence for one in self.debate.moves(Rating, role) if not one.claim]
        return fmean(own) if own else SILENT_CONFIDENCE

    def risk(self, plan: int, kind: str) -> int:
        """The highest that anyone gave. A statement that has fallen counts for nothing."""
        found = self.debate.findings
        held = (
            d for d in self.statements if not all(self.fell(found[f]) for f in d.claim.findings)
        )
        ratings = [
            *filter(None, map(self.rating, held)),
            *(r for r in self._ratings if not r.claim),
        ]
        return max((getattr(rating, kind) for rating in ratings if rating.plan == plan), default=0)

    @cached_property
    def borda(self) -> dict[int, float]:
        """Best first. A plan gets a point for each that it beats, and half for a tie."""
        scores = dict.fromkeys((*self.allowed, 0), 0.0)
        for role in VOTERS:
            if ballot := self.debate.move(f"ballot/{role}", Ballot):
                say = self.confidence(role) * self.weight(role)
                for plan, share in ballot.shares.items():
                    others = [s for other, s in ballot.shares.items() if other != plan]
                    scores[plan] += say * sum((share > s) + (share == s) / 2 for s in others)
        return {plan: round(scores[plan], 3) for plan in sorted(scores, key=lambda n: -scores[n])}

    @property
    def winner(self) -> int:
        return next(iter(self.borda))

    @property
    def voted(self) -> bool:
        return all(f"ballot/{role}" in self.debate.turns for role in VOTERS)

    @cached_property
    def grounds(self) -> list[Docket]:
        """The anchors on which the outcome rests."""
        if not self.allowed:
            return [veto for veto in self.vetoes if veto in self.standing]
        side, plans = ("for", [self.winner]) if self.winner else ("against", self.allowed)
        own = (d for d in self.standing if d.side == side and plan_of(d.claim) in plans)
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
        # The memo reports the outcome, so what befalls its writing cannot change that.
        for role in dict.fromkeys(t.role for t in debate.turns.values() if _is_lost(t)):
            yield f"The {role} failed to answer"
        if not self.voted:
            yield "The hearing did not reach its vote"
            return
        if self.open and self.convergence < CONVERGENCE:
            short = f"convergence is {self.convergence:.2f}, under {CONVERGENCE}"
            yield f"Sources of equal authority contradict each other ({short})"
        if list(self.borda.values()).count(self.borda[winner]) > 1:
            yield "The vote is tied"
        elif not self.grounds:
            yield f"The vote is for {self.name(winner)}, but no claim that stands supports that"
        plan = self.name(winner) if len(self.plans) > 1 else "the plan"
        if (safety := self.risk(winner, "safety")) > MOST_SAFETY_RISK:
            yield f"The safety risk of {plan} is rated {safety} of 10, over {MOST_SAFETY_RISK}"
        lines = debate.open.setup.red_lines if winner else ()
        for state, words in UNSETTLED.items():
            if own := [line for line in lines if self.compliance(winner, line) == state]:
                yield f"{words} {plan} keeps {named(own)}"


def named(lines: Sequence[RedLine]) -> str:
    """A few are spelled out, so that the reader need not look them up."""
    each = (
        line.id + f" (“{line.text.rstrip('.。')}”)" * (len(lines) <= SPELLED_OUT) for line in lines
    )
    return f"red line{'s' * (len(lines) > 1)} {Wording().listed(each)}"


def _is_lost(turn: Turn) -> bool:
    failed = isinstance(turn.move, Failure) and not (turn.move.passage or turn.move.divided)
    return failed and not turn.key.startswith(memo.KEY)
