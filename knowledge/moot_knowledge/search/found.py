"""A search's result."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel

from moot_graph.quote import Quote


class Found(BaseModel, frozen=True):
    quote: str
    document: str
    page: int | None
    score: float  # only orders the results of one search
    cosine: float
    context: str  # the sentence, question or list lead-in before the quote
    after: str
    locator: str | None
    title: str
    publisher: str | None
    speaker: str | None
    date: str | None
    url: str | None
    tier: int | None
    origin: str | None
    second_hand: bool
    start: int
    end: int
    fingerprint: str
    ocr: bool = False  # read from a picture

    @classmethod
    def of(cls, metadata: Mapping[str, Any], score: float) -> Self:
        quote = Quote.model_validate(metadata["quote"])
        return cls(
            **quote.model_dump(exclude={"id", "text", "version"}),
            quote=quote.text,
            fingerprint=quote.fingerprint,
            score=round(score, 4),
            cosine=round(metadata["cosine"], 4),
            after=metadata["after"],
        )
