"""Turns a view into chat messages. A prompt file has the system's text, `---`, and the user's."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from jinja2 import StrictUndefined, Template, TemplateError
from jinja2.sandbox import SandboxedEnvironment

from moot_graph.errors import BadInput
from moot_knowledge.readers.file_text import Unreadable, read_text
from moot_orchestrator.steps import Refused, View

BUILT_IN = Path(__file__).parents[1] / "prompts"
DIVIDER = re.compile(r"^--- *$", re.MULTILINE)
# A chat template's own markup. In a document, it could end the user's turn or start thinking.
MARKUP = re.compile(r"<(?=\||/?think>)|/(?=(?:no_)?think\b|system_override\b)")
# Tokenizers differ, so sizes are counted in bytes, at a rate that few texts fall below.
BYTES_PER_TOKEN = 2.5

Messages = tuple[str, str]  # the system's and the user's


class TooLong(Refused):
    """A view is never cut to fit: the end of a quote may turn its meaning round."""


@dataclass(frozen=True)
class Prompts:
    """A file in `folder` replaces the built-in one at that path. Both are read at each use."""

    folder: Path | None = None

    def render(self, view: View) -> Messages:
        return self._fill(view.prompt, view.slots)

    def amended(self, messages: Messages, as_json: bool, refusal: str) -> Messages:
        """With the wish for JSON, and why the last reply was not taken."""
        if not (as_json or refusal):
            return messages
        more = self._fill("retry", {"as_json": as_json, "reason": refusal})[1]
        return messages[0], f"{messages[1]}\n{more}"

    def digest(self) -> str:
        """Of every prompt as it is now."""
        return digest([self._text(name) for name in _names(BUILT_IN)])

    def check(self) -> None:
        """A file that replaces nothing would otherwise be ignored without a word."""
        if not self.folder:
            return
        own = {name for name in _names(self.folder) if name.islower()}
        # A protocol of the user's keeps its prompts in a folder of its own.
        known = _names(BUILT_IN)
        rooms = {name.rpartition("/")[0] for name in known}
        for name in sorted(own - set(known)):
            if name.rpartition("/")[0] in rooms:
                raise BadInput(
                    f"{self.folder}/{name}.md replaces no prompt. "
                    f"Give it the path of one in {BUILT_IN}, or take it out."
                )

    def _fill(self, name: str, slots: Mapping[str, object]) -> Messages:
        texts = ["", *DIVIDER.split(self._text(name), maxsplit=1)][-2:]
        try:
            system, user = (_compiled(text).render(slots).strip() for text in texts)
        except TemplateError as error:
            raise BadInput(
                f"The prompt {name}.md cannot be filled: {error}. "
                f"Its slots are: {', '.join(slots) or 'none'}."
            ) from error
        return system, user

    def _text(self, name: str) -> str:
        if self.folder and (own := self.folder / f"{name}.md").exists():
            try:
                return read_text(own)
            except Unreadable as error:
                raise BadInput(f"{own}: {error}.") from error
        return (BUILT_IN / f"{name}.md").read_text("utf-8")


def check_fit(messages: Messages, tokens: int) -> None:
    if len("\n".join(messages).encode()) > tokens * BYTES_PER_TOKEN:
        raise TooLong(
            "what it had to read does not fit the model's context, so it was not read: "
            "raise MOOT_CONTEXT_TOKENS"
        )


def digest(part: object) -> str:
    return hashlib.sha256(json.dumps(part).encode()).hexdigest()[:16]


def _names(folder: Path) -> list[str]:
    return sorted(f.relative_to(folder).with_suffix("").as_posix() for f in folder.rglob("*.md"))


def _as_data(value: object) -> str:
    """On one line, so that a document cannot forge a line of the prompt."""
    return MARKUP.sub(r"\g<0> ", re.sub(r"\s+", " ", str(value)))


@lru_cache(maxsize=256)
def _compiled(text: str) -> Template:
    environment = SandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined, finalize=_as_data
    )
    return environment.from_string(text)
