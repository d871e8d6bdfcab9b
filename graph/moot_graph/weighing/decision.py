"""The verdict, from the answers on the decisive issues."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal, Self

from moot_graph.moves.frame import Frame, Option
from moot_graph.moves.payload import Side
from moot_graph.state import opposite
from moot_graph.weighing.certainty import LADDER, Certainty
from moot_graph.weighing.evidence import Weighed
from moot_graph.weighing.issues import Answer, answer

Verdict = Literal["supported", "refuted", "contested", "undecided"]

SAY: dict[Certainty | None, float] = {"very low": 1, "low": 2, "moderate": 4, "high": 8, None: 0}
# The weaker side contests a verdict with over this share of the stronger one's say.
CONTESTS = 1 / 3
# A lesser issue has this share of a decisive one's say, on the lean and the options' order.
LESSER = 0.25
# The leading option is the best if the next has under this share of its score.
CLEAR_LEAD = 0.75


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    lean: Side | None
    certainty: Certainty | None
    answers: tuple[Answer, ...]
    options: tuple[Option, ...]
    choice: Option | None
    grid: dict[str, tuple[Answer, ...]]
    tied: frozenset[str] = frozenset()

    def withheld(self) -> Self:
        return replace(self, verdict="undecided", lean=None, certainty=None, choice=None)


def decide(frame: Frame, findings: Sequence[Weighed]) -> Decision:
    if frame.options:
        return _among_options(frame, findings)
    answers = _answers(frame, findings)
    return _on_motion(frame, answers)


def _answers(frame: Frame, findings: Sequence[Weighed]) -> tuple[Answer, ...]:
    return tuple(
        answer(issue, [one for one in findings if one.finding.issue == issue.id])
        for issue in frame.issues
    )


def _on_motion(frame: Frame, answers: tuple[Answer, ...]) -> Decision:
    decisive = [one for one in answers if one.issue.decisive and one.certainty]
    unstudied = any(one.issue.id == frame.main and not one.certainty for one in answers)
    if unstudied or not decisive:
        return Decision("undecided", None, None, answers, (), None, {})
    sides: tuple[Side, ...] = ("for", "against")
    say = {side: sum(_say(one, side, frame.main) for one in decisive) for side in sides}
    side = max(sides, key=say.__getitem__)
    if say[opposite(side)] > CONTESTS * say[side]:
        net = round(_score(answers, frame.main), 6)
        lean: Side | None = "for" if net > 0 else "against" if net < 0 else None
        return Decision("contested", lean, LADDER[min(_levels(decisive))], answers, (), None, {})
    # An answer is as certain as its main issue, or else as the surest that bears it out.
    bearing = [one for one in decisive if one.side == side and one.direction != "mixed"]
    main = [one for one in bearing if one.issue.id == frame.main]
    sure = LADDER[max(_levels(main or bearing), default=0)]
    return Decision("supported" if side == "for" else "refuted", side, sure, answers, (), None, {})


def _say(one: Answer, side: Side, main: str | None) -> float:
    """The main issue counts double, and one that is split gives each side its share."""
    whole = SAY[one.certainty] * (2 if one.issue.id == main else 1)
    if one.direction == "mixed":
        return whole * (1 + (one.balance if side == "for" else -one.balance)) / 2
    return whole * (one.side == side)


def _score(answers: Sequence[Answer], main: str | None) -> float:
    return sum(
        (_say(one, "for", main) - _say(one, "against", main))
        * (1 if one.issue.decisive else LESSER)
        for one in answers
    )


def _levels(answers: Sequence[Answer]) -> list[int]:
    return [LADDER.index(one.certainty) for one in answers if one.certainty]


def _among_options(frame: Frame, findings: Sequence[Weighed]) -> Decision:
    grid = {
        option.id: _answers(frame, [one for one in findings if one.finding.option == option.id])
        for option in frame.options
    }
    score = {key: _score(answers, frame.main) for key, answers in grid.items()}
    # Ties go by their words, so that the order in which the options were named decides nothing.
    options = tuple(sorted(frame.options, key=lambda one: (-score[one.id], one.text.casefold())))
    leader, *others = options
    if frame.genre == "open":
        # Answers to an open question are no rivals, and each issue has its own best.
        own = _on_motion(frame.model_copy(update={"main": None}), grid[leader.id])
        return replace(
            own, answers=_best_answers(frame, findings, grid), options=options, grid=grid
        )
    own = _on_motion(frame, grid[leader.id])
    # To find against every rival is to find for the one that is left.
    if own.verdict == "undecided" and others and all(score[one.id] < 0 for one in others):
        turned = [replace(one, side=opposite(one.side)) for one in findings if one.side]
        own = _on_motion(frame, _answers(frame, turned))
    close = [one for one in others if 0 < score[one.id] >= CLEAR_LEAD * score[leader.id]]
    rest = [one for one in others if one not in close]
    # A comparison counts for its winner alone, so those behind are also set against each other.
    among = {one.id: score[one.id] + _head_to_head(frame, findings, one, rest) for one in rest}
    rest.sort(key=lambda one: (-among[one.id], one.text.casefold()))
    options = (leader, *close, *rest)
    level = frozenset(
        b.id
        for a, b in pairwise(options)
        if (among[a.id] == among[b.id] if a in rest else score[a.id] == score[b.id])
    )
    found = replace(own, options=options, grid=grid, tied=level)
    if own.verdict in ("undecided", "refuted"):
        return found
    if close:
        tied = close[0].id in level
        lean: Side | None = None if tied else "for"
        return replace(found, verdict="contested", lean=lean, choice=None if tied else leader)
    return replace(found, choice=leader if found.lean == "for" else None)


def _head_to_head(
    frame: Frame, findings: Sequence[Weighed], option: Option, among: Sequence[Option]
) -> float:
    total = 0.0
    for rival in (one for one in among if one != option):
        pair = (option.id, rival.id)
        orders = ((one, [k for k in one.finding.ranking if k in pair]) for one in findings)
        met = [
            replace(one, side="for" if order[0] == option.id else "against")
            for one, order in orders
            if len(order) == len(pair)
        ]
        total += _score(_answers(frame, met), frame.main)
    return total


def _best_answers(
    frame: Frame, findings: Sequence[Weighed], grid: dict[str, tuple[Answer, ...]]
) -> tuple[Answer, ...]:
    def merit(one: Answer) -> tuple[bool, float, int]:
        return bool(one.certainty), _score([one], None), one.sources

    return tuple(
        replace(max(own, key=merit), findings=whole.findings, claims=whole.claims)
        for whole, *own in zip(_answers(frame, findings), *grid.values(), strict=True)
    )
