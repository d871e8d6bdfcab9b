"""Questions over folders of documents, with their answer keys."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel

OPPOSITES = {"for": "against", "against": "for"}
ARTICLES = {"a", "an", "the", "and", "or", "of"}


class KeyPoint(BaseModel, frozen=True):
    text: str
    document: str
    quote: str


class Question(BaseModel, frozen=True):
    id: str
    docs: Path
    question: str
    genre: str
    options: list[str] = []
    accept: list[str]  # empty for an open question that has an answer
    opposite: str | None = None
    answer: str
    key_points: list[KeyPoint]
    traps: list[str]

    def turned_round(self) -> "Question":
        accept = [OPPOSITES.get(outcome, outcome) for outcome in self.accept]
        return self.model_copy(update={"question": self.opposite, "accept": accept})

    def accepts(self, outcome: str | None) -> bool:
        return outcome in self.accept if self.accept else outcome not in (None, "undecided")

    def option(self, choice: str | None) -> str | None:
        """The one option that `choice` names. No system is given the key's wording of them."""
        said = _stems(choice or "")
        stems = {option: _stems(option) for option in self.options}
        named = [
            option
            for option, own in stems.items()
            if said & own.difference(*(other for name, other in stems.items() if name != option))
        ]
        return named[0] if len(named) == 1 else None


def questions(folder: Path) -> Iterator[Question]:
    for file in sorted(folder.glob("*.json")):
        dossier = json.loads(file.read_text("utf-8"))
        docs = (folder / dossier["docs"]).resolve()
        yield from (Question(docs=docs, **one) for one in dossier["questions"])


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in words(text) if word not in ARTICLES}
