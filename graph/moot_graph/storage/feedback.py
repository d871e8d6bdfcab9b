"""What people have said of debates. These are primary records, which no log can give again."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import ClassVar, Literal, TypeVar

from pydantic import Field

from moot_graph.analysts.network import Network
from moot_graph.moves.corrections import Objection
from moot_graph.quote import Value
from moot_graph.storage.store import Store

Kind = Literal["claim", "challenge", "brief"]
Seat = Literal["synthesizer", "skeptic"]
DEFECTS = ("outdated", "distorted case", "missing premise")
MARKS: dict[Kind, tuple[str, ...]] = {
    "claim": ("sound", *DEFECTS),
    "challenge": ("precise", "off target", "invalid"),
    "brief": ("usable", "not usable"),
}
WEAK = "weak"  # the head that flags claims; the others are named after checks


class Record(Value, frozen=True):
    """One with the same id replaces the earlier."""

    stored_as: ClassVar[str]
    id: str
    debate: str | None = None
    made: datetime = Field(default_factory=lambda: datetime.now(UTC))


class Objected(Record, frozen=True):
    stored_as = "objection"
    objection: Objection
    snapshot: Network
    version: str  # the debate that hears it


class Item(Value, frozen=True):
    """What a reviewer is shown. It names no model, status, ruling or verdict."""

    id: str
    kind: Kind
    question: str
    text: str
    claim: str = ""  # which a challenge is against
    check: str = ""
    quotes: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()


class Label(Record, frozen=True):
    stored_as = "label"
    item: Item
    marks: tuple[str, ...]
    reviewer: str
    model_labelled: bool = False
    closed: datetime  # when its debate was


class Head(Record, frozen=True):
    """A logistic regression on a claim's embedding."""

    stored_as = "head"
    name: str
    embedding_model: str
    labels: int
    loss: float | None = None  # log-loss on held-back labels
    default_loss: float | None = None  # of always expecting the base rate
    used: bool = False
    weights: tuple[float, ...] = ()
    bias: float = 0


class Omission(Value, frozen=True):
    kind: Literal["precondition", "rejected", "number", "side", "challenge", "survived"]
    text: str
    node: str | None = None


class Answer(Record, frozen=True):
    """A person's turn in a role's seat, and what they left out."""

    stored_as = "answer"
    seat: Seat
    claims: tuple[str, ...]
    text: str
    omissions: tuple[Omission, ...]
    verdict: str
    recommendation: str | None  # the model's


R = TypeVar("R", bound=Record)


async def keep(store: Store, records: Iterable[Record]) -> None:
    """All of them or none."""
    rows = [
        {"id": r.id, "kind": r.stored_as, "debate": r.debate, "body": r.model_dump_json()}
        | {"made": int(r.made.timestamp() * 1000)}
        for r in records
    ]
    await store.write("feedback/keep", rows=rows)


async def read(store: Store, kind: type[R]) -> list[R]:
    """Oldest first."""
    rows = await store.read("feedback/read", kind=kind.stored_as)
    return [kind.model_validate_json(row["body"]) for row in rows]
