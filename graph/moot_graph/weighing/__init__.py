"""From the findings that stand to each issue's answer, and to the verdict. No model has a say."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from moot_graph.moves.frame import Frame, Issue, Option
from moot_graph.moves.payload import Side
from moot_graph.state import Debate
from moot_graph.weighing import decision
from moot_graph.weighing.certainty import Certainty
from moot_graph.weighing.decision import Decision, Verdict
from moot_graph.weighing.evidence import Weighed, weighed
from moot_graph.weighing.issues import Answer


@dataclass(frozen=True)
class Weighing:
    verdict: Verdict
    lean: Side | None
    certainty: Certainty | None
    answers: tuple[Answer, ...]  # one for each issue. With options, about the leading one
    options: tuple[Option, ...]  # the best first
    choice: Option | None
    grid: dict[str, tuple[Answer, ...]]  # by an option's id, its answer on each issue
    tied: frozenset[str]  # the options that the evidence does not put behind the one before
    findings: dict[str, Weighed]  # every one, whether or not it stands
    unheard: tuple[Side, ...]  # sides with findings whose examination has not ended

    @property
    def weight_of_claims(self) -> dict[str, float]:
        by_source: dict[str, dict[str, float]] = defaultdict(dict)
        for one in self.findings.values():
            if one.claim and one.status == "stands":
                own, source = by_source[one.claim], one.finding.source
                own[source] = max(own.get(source, 0), one.weight)
        return {claim: round(sum(own.values()), 6) for claim, own in by_source.items()}


def frame_of(debate: Debate) -> Frame:
    """A protocol that frames nothing has one issue, which is its question."""
    question = debate.open.question
    issue = Issue(id="I1", text=question, causal=False)
    return debate.frame or Frame(genre="fact", motion=question, issues=(issue,))


def weigh(debate: Debate) -> Weighing:
    frame = frame_of(debate)
    findings = weighed(debate, frame)
    standing = [one for one in findings if one.status == "stands"]
    unexamined = [one for one in findings if one.status == "open"]
    found = decision.decide(frame, standing)
    if unexamined and not _alike(found, decision.decide(frame, [*standing, *unexamined])):
        found = found.withheld()  # what was not heard could have changed it
    sides: Sequence[Side] = ("for", "against")
    return Weighing(
        **vars(found),
        findings={one.finding.id: one for one in findings},
        unheard=tuple(side for side in sides if any(one.side == side for one in unexamined)),
    )


def _alike(one: Decision, other: Decision) -> bool:
    return (one.verdict, one.choice) == (other.verdict, other.choice)
