"""What code writes into a brief, in the question's language. Quotes are never translated."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from moot_graph.state import Debate
from moot_knowledge.language.detection import language_of

LANGUAGES = {"english": "en", "german": "de", "chinese": "zh"}
ENDED = re.compile(r"[.!?…。！？][\"'”’“)）]*$")


@dataclass(frozen=True)
class Wording:
    """Called with an English template, which is its own key in `languages/`."""

    language: str = "en"

    @classmethod
    def of(cls, question: str) -> "Wording":
        language = language_of(question)
        return cls(language if language in LANGUAGES.values() else "en")

    @classmethod
    def in_debate(cls, debate: Debate) -> "Wording":
        """The model that framed the question has the last word on its language."""
        if debate.frame and (name := debate.frame.language.casefold()):
            return cls(next((code for one, code in LANGUAGES.items() if one in name), "en"))
        return cls.of(debate.open.question)

    def __call__(self, template: str, **slots: object) -> str:
        return catalogue(self.language).get(template, template).format(**slots)

    def count(self, n: int, one: str, many: str) -> str:
        return self(one if n == 1 else many, n=n)

    @property
    def space(self) -> str:
        """What stands between two sentences."""
        return "" if self.language == "zh" else " "

    def ended(self, text: str) -> str:
        return text if not text or ENDED.search(text) else text + self(".")

    def prose(self, sentences: Iterable[str | None]) -> str:
        return self.space.join(self.ended(sentence) for sentence in sentences if sentence)

    def listed(self, names: Iterable[str]) -> str:
        *first, last = names
        return self(", ").join(first) + self(" and ") * bool(first) + last

    def logged(self, text: str) -> str:
        """A name or a reason from the log, which is in English. One with no entry stays so."""
        year = re.search(r"\d{4}", text)
        template = catalogue(self.language).get(text.replace(year[0], "{year}") if year else text)
        return template.format(year=year and year[0]) if template else text


@cache
def catalogue(language: str) -> dict[str, str]:
    if language == "en":
        return {}
    return tomllib.loads(
        files(__package__).joinpath(f"languages/{language}.toml").read_text("utf-8")
    )
