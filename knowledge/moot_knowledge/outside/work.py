"""A scholarly work as one service records it, and whether a title is that work's."""

import html
import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from moot_knowledge.ingestion.documents import Document

Flag = Literal[
    "retracted", "reinstated", "withdrawn", "partly retracted", "under an expression of concern"
]
HEADING = re.compile(r"<((?:jats:)?title)>.*?</\1>", re.DOTALL)
BLOCK_TAG = re.compile(r"</?(?:jats:)?(?:p|sec|br|list-item)\b[^<>]*>")
# Not any "<…>": abstracts say "p<0.05 and n>30".
TAG = re.compile(r"</?[A-Za-z][\w:.-]*(?:\s+[\w:.-]+=\"[^\"]*\")*\s*/?>")
STAMP = re.compile(r"^\W*(?:retracted|withdrawn)(?: article)?\s*[:\]]", re.IGNORECASE)


@dataclass(frozen=True)
class Work:
    service: str
    id: str  # the service's own
    url: str
    doi: str | None
    title: str
    abstract: str
    venue: str | None
    date: str | None
    flag: Flag | None = None

    @property
    def document(self) -> Document:
        return Document(
            path=self.url,
            text=self.abstract,
            title=self.title or self.url,
            publisher=self.venue,
            date=self.date,
            url=self.url,
        )

    def is_titled(self, title: str, year: int | None) -> bool:
        """Letter for letter: "Part I" is nearly "Part II". Print may be a year behind online."""
        near = not (year and self.date) or abs(int(self.date[:4]) - year) <= 1
        return near and _bare(self.title) == _bare(title)

    def heads(self, opening: str) -> bool:
        """Whether a line of `opening` starts this work's title."""
        lines, title = opening.splitlines(), _bare(self.title)
        starts = ("".join(lines[n:]) for n in range(len(lines)))
        return bool(title) and any(_bare(start).startswith(title) for start in starts)


def _bare(title: str) -> str:
    return letters(STAMP.sub("", title))


def letters(text: str) -> str:
    """`text` less its case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def prose(marked: str | None) -> str:
    """One line, without the JATS or HTML markup that publishers deposit."""
    text = TAG.sub("", BLOCK_TAG.sub(" ", HEADING.sub(" ", marked or "")))
    return " ".join(html.unescape(text).replace("\0", "").split())
