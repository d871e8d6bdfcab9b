"""Finds the topics on which claims keep falling, and writes a task for each."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean

from pydantic import Field

from moot_graph.moves import Check
from moot_graph.quote import Value
from moot_graph.storage.store import Row
from moot_knowledge.models.embeddings import Embedder

LATEST = 5000  # debates; clustering compares each with every other
APART = 0.5  # the mean cosine distance at which questions are on different topics
HIGH = 0.5
FEWEST = 3
QUESTIONS = 10


class Asked(Value, frozen=True):
    question: str
    collection: str


class Task(Value, frozen=True):
    """Argue these again. A claim that falls, to `check` or to another, is no example."""

    topic: str
    check: Check
    questions: list[Asked] = Field(min_length=1, max_length=1000)
    rounds: int = Field(12, ge=1, le=200)


class Topic(Value, frozen=True):
    topic: str  # its most central question
    debates: list[str]
    entropy: float
    recent_entropy: float  # of its later half
    failures: dict[Check, int]
    task: Task | None


def topics(rows: Sequence[Row], embedder: Embedder) -> list[Topic]:
    """Worst first. `rows` are oldest first."""
    from sklearn.cluster import AgglomerativeClustering

    questions = list(dict.fromkeys(row["question"] for row in rows))
    if not questions:
        return []
    vectors = dict(zip(questions, embedder.for_texts(questions).embed(questions), strict=True))
    clustering = AgglomerativeClustering(
        None, metric="cosine", linkage="average", distance_threshold=APART
    )
    found = clustering.fit_predict(list(vectors.values())) if len(questions) > 1 else [0]
    numbers, groups = dict(zip(questions, found, strict=True)), defaultdict(list)
    for row in rows:
        groups[numbers[row["question"]]].append(row)
    every = []
    for group in groups.values():
        centre = sum(vectors[row["question"]] for row in group)
        every.append(
            _topic(
                max((float((vectors[r["question"]] * centre).sum()), r["question"]) for r in group)[
                    1
                ],
                group,
            )
        )
    return sorted(every, key=lambda topic: -topic.entropy)


def _topic(name: str, group: Sequence[Row]) -> Topic:
    entropies = [row["entropy"] for row in group]
    mean, recent = fmean(entropies), fmean(entropies[len(group) // 2 :])
    failures = dict(Counter(check for row in group for check in row["failed"]).most_common())
    worst = sorted(group, key=lambda row: -row["entropy"])
    asked = dict.fromkeys(Asked(question=r["question"], collection=r["collection"]) for r in worst)
    stays = len(group) >= FEWEST and min(mean, recent) > HIGH
    return Topic(
        topic=name,
        debates=[row["id"] for row in group],
        entropy=round(mean, 3),
        recent_entropy=round(recent, 3),
        failures=failures,
        task=Task(topic=name, check=next(iter(failures)), questions=list(asked)[:QUESTIONS])
        if stays
        else None,
    )
