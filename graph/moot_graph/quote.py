"""A citable sentence, with all that must travel with it."""

import datetime
import hashlib
from typing import Literal

from pydantic import BaseModel, Field

# A provision is what a statute, a contract or a specification lays down.
Kind = Literal["result", "theory", "forecast", "opinion", "provision"]
Grade = Literal["A", "B", "C", "unknown"]

YEARLY_DECAY = 0.9


class Value(BaseModel, frozen=True, extra="forbid"):
    """A frozen value that rejects what it does not know."""


class Quote(Value, frozen=True):
    """`text` is exactly characters `start` to `end` of one version of a document."""

    id: str
    text: str
    start: int
    end: int
    document: str
    version: str
    title: str
    page: int | None = None
    publisher: str | None = None
    date: str | None = None  # YYYY, YYYY-MM or YYYY-MM-DD: as precise as the metadata
    url: str | None = None
    speaker: str | None = None
    context: str = ""  # the sentence, question or list lead-in before it
    second_hand: bool = False
    locator: str | None = None  # a timestamp, a table's row or a chapter
    tier: int | None = None  # the source's authority, from 1, the highest
    origin: str | None = None  # the source that it counts as, where that is not its publisher
    # Read from a picture. Written only when true, so that earlier debates' evidence is the same.
    ocr: bool = Field(default=False, exclude_if=lambda ocr: not ocr)
    # Of the table that it is a row of. Only a passage's quotes have it.
    caption: str = Field(default="", exclude_if=lambda caption: not caption)

    @property
    def fingerprint(self) -> str:
        return f"{hashlib.sha256(self.text.encode()).hexdigest()[:16]}@{self.version}"

    @property
    def source(self) -> str:
        """Quotes are independent only when this differs."""
        return self.source_name.casefold()

    @property
    def source_name(self) -> str:
        return self.origin or self.publisher or self.document

    @property
    def cited_as(self) -> str:
        return self.document + ", read by OCR" * self.ocr

    @property
    def document_id(self) -> str:
        return self.id.partition(":")[0]

    @property
    def year(self) -> int | None:
        return int(self.date[:4]) if self.date else None

    def age(self, as_of: datetime.date) -> float | None:
        """In years. A bare year or month counts from its first day."""
        if self.date is None:
            return None
        day = datetime.date.fromisoformat(f"{self.date}-01-01"[:10])
        return max(0, (as_of - day).days) / 365.25

    def freshness(self, as_of: datetime.date) -> float | None:
        age = self.age(as_of)
        return None if age is None else float(YEARLY_DECAY**age)

    def grade(self, as_of: datetime.date) -> Grade:
        age = self.age(as_of)
        return "unknown" if age is None else "A" if age <= 1 else "B" if age <= 3 else "C"
