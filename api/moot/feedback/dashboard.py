"""What the labels add up to. Model-labelled ones are counted, and otherwise left out."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import combinations

from pydantic import BaseModel

from moot_graph.storage.feedback import MARKS, Head, Kind, Label


class Rate(BaseModel, frozen=True):
    name: str
    count: int
    of: int


class Agreement(BaseModel, frozen=True):
    kind: Kind
    pairs: int  # of reviewers who labelled one item
    same: float
    kappa: float | None  # None where everyone always gave the one answer


class Trained(BaseModel, frozen=True):
    name: str
    labels: int
    loss: float | None
    default_loss: float | None
    used: bool


class Dashboard(BaseModel, frozen=True):
    labels: int
    model_labelled: int
    reviewers: int
    adoption: list[Rate]  # briefs found usable, by the Monday of the week in which they closed
    defects: list[Rate]
    challenges: list[Rate]
    agreement: list[Agreement]
    heads: list[Trained]


def summarise(every: Sequence[Label], heads: Sequence[Head]) -> Dashboard:
    labels = [label for label in every if not label.model_labelled]
    kinds = {kind: [one for one in labels if one.item.kind == kind] for kind in MARKS}
    weeks: dict[date, list[Label]] = defaultdict(list)
    for label in kinds["brief"]:
        weeks[label.closed.date() - timedelta(label.closed.weekday())].append(label)
    return Dashboard(
        labels=len(every),
        model_labelled=len(every) - len(labels),
        reviewers=len({label.reviewer.casefold() for label in labels}),
        adoption=[_rate(str(week), "usable", weeks[week]) for week in sorted(weeks)],
        defects=[_rate(mark, mark, kinds["claim"]) for mark in MARKS["claim"][1:]],
        challenges=[_rate(mark, mark, kinds["challenge"]) for mark in MARKS["challenge"]],
        agreement=[found for kind in MARKS if (found := _agreement(kind, kinds[kind]))],
        heads=[Trained.model_validate(dict(head)) for head in heads],
    )


def _rate(name: str, mark: str, labels: Sequence[Label]) -> Rate:
    return Rate(name=name, count=sum(mark in label.marks for label in labels), of=len(labels))


def _agreement(kind: Kind, labels: Sequence[Label]) -> Agreement | None:
    """Chance is taken from all reviewers' answers together, as in Fleiss's kappa."""
    given = defaultdict(list)
    for label in labels:
        given[label.item.id].append(label.marks)
    if not (pairs := [pair for marks in given.values() for pair in combinations(marks, 2)]):
        return None
    same = sum(one == other for one, other in pairs) / len(pairs)
    answers = Counter(marks for pair in pairs for marks in pair)
    chance = sum((count / answers.total()) ** 2 for count in answers.values())
    kappa = round((same - chance) / (1 - chance), 3) if len(answers) > 1 else None
    return Agreement(kind=kind, pairs=len(pairs), same=round(same, 3), kappa=kappa)
