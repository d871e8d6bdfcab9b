"""What code writes into a brief, in the question's language. Quotes are never translated."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from moot_knowledge.language.detection import language_of

LANGUAGES = ("en", "de", "zh")


@dataclass(frozen=True)
class Wording:
    """Called with an English template, which is its own key in `languages/`."""

    language: str = "en"

    @classmethod
    def of(cls, question: str) -> "Wording":
        language = language_of(question)
        return cls(language if language in LANGUAGES else "en")

    def __call__(self, template: str, **slots: object) -> str:
        return catalogue(self.language).get(template, template).format(**slots)

    def count(self, n: int, one: str, many: str) -> str:
        return self(one if n == 1 else many, n=n)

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
