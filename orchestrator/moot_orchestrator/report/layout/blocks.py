"""The parts of a laid-out brief. None holds markup."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import BaseModel, computed_field

from moot_orchestrator.report.plain_text import spaced

Style = Literal[
    "title", "heading", "annex", "notice", "verdict", "text", "step", "lead", "quote", "source",
    "item", "table", "footer", "reference",
]  # fmt: skip


class Span(BaseModel, frozen=True):
    text: str
    style: Literal["plain", "strong", "emphasis", "fine", "cite"] = "plain"
    number: int | None = None  # that a citation has
    node: str | None = None  # whose provenance bears it out


class Row(BaseModel, frozen=True):
    cells: list[list[Span]]
    number: int | None = None  # by which its finding is cited
    node: str | None = None


class Block(BaseModel, frozen=True):
    """A paragraph or a table. An `annex` is the heading with which the memo's record starts."""

    style: Style
    spans: list[Span] = []
    number: int | None = None  # of a step or a reference
    node: str | None = None  # whose provenance bears it out
    columns: list[str] = []
    rows: list[Row] = []

    @classmethod
    def of(
        cls,
        style: Style,
        text: str = "",
        bold: str = "",
        number: int | None = None,
        node: str | None = None,
    ) -> Self:
        spans = [*words(bold, node, "strong"), *words(text, node)]
        return cls(style=style, spans=spans, number=number, node=node)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def bold(self) -> str:
        """With `text`, all of its words."""
        return next((span.text for span in self.spans[:1] if span.style == "strong"), "")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans).removeprefix(self.bold)


def words(
    text: str | None,
    node: str | None = None,
    style: Literal["plain", "strong", "emphasis", "fine"] = "plain",
) -> list[Span]:
    return [Span(text=spaced(text), style=style, node=node)] if text else []


def joined(parts: Iterable[list[Span]], between: str) -> list[Span]:
    spans: list[Span] = []
    for part in filter(None, parts):
        # Markdown ends emphasis after a full stop only at a space, in Chinese too.
        gap = between or " " * (bool(spans) and spans[-1].style in ("strong", "emphasis"))
        spans += [*words(gap), *part] if spans else part
    return spans


def section(heading: str, blocks: Iterable[Block], style: Style = "heading") -> list[Block]:
    own = [block for block in blocks if block.spans or block.rows]
    return own and [Block.of(style, heading), *own]
