"""Turns a view into chat messages that fit the model's context."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from moot_graph.errors import BadInput
from moot_knowledge.readers.file_text import Unreadable, read_text
from moot_orchestrator.steps import Part, View

SLOT = re.compile(r"\{\{\s*(\w+)\s*\}\}")
# A chat template's own markup. In a document, it could end the user's turn or start thinking.
MARKUP = re.compile(r"<(?=\||/?think>)|/(?=(?:no_)?think\b|system_override\b)")
# Tokenizers differ, so sizes are counted in bytes, at a rate that few texts fall below.
BYTES_PER_TOKEN = 2.5
SHORTEST_SLOT = 40


@dataclass(frozen=True)
class Prompts:
    """A file in `folder` replaces the built-in one of that name. Both are read at each use."""

    folder: Path | None = None

    def render(self, view: View, tokens: int) -> tuple[str, str]:
        """The system and user messages, with the longest slots cut until they fit `tokens`."""
        parts = [(self._template(part.template), part) for part in (view.system, *view.user)]
        width = max((len(str(v)) for _, part in parts for v in part.slots.values()), default=0)
        while True:
            system, *user = (_fill(text, part, width) for text, part in parts)
            if len("\n".join((system, *user)).encode()) <= tokens * BYTES_PER_TOKEN:
                return system, "\n".join(user)
            if width <= SHORTEST_SLOT:
                raise BadInput(
                    "A prompt cannot fit the model's context. Raise MOOT_CONTEXT_TOKENS."
                )
            width = max(SHORTEST_SLOT, width * 4 // 5)

    def _template(self, name: str) -> str:
        if self.folder and (own := self.folder / f"{name}.md").exists():
            try:
                return read_text(own).strip()
            except Unreadable as error:
                raise BadInput(f"{own}: {error}.") from error
        return files("moot_orchestrator").joinpath(f"prompts/{name}.md").read_text("utf-8").strip()


def _fill(template: str, part: Part, width: int) -> str:
    def slot(match: re.Match[str]) -> str:
        if match[1] not in part.slots:
            raise BadInput(
                f"The prompt {part.template}.md has an unknown slot {match[0]}. "
                f"Use only: {', '.join(part.slots) or 'none'}."
            )
        return _as_data(part.slots, match[1], width)

    # A line whose slots are all empty has nothing to say.
    lines = [
        line
        for line in template.splitlines()
        if not SLOT.search(line) or any(part.slots.get(n) != "" for n in SLOT.findall(line))
    ]
    return SLOT.sub(slot, "\n".join(lines))


def _as_data(slots: Mapping[str, object], name: str, width: int) -> str:
    """On one line, so that a document cannot forge a line of the prompt."""
    text = MARKUP.sub(r"\g<0> ", " ".join(str(slots[name]).split()))
    return text if len(text) <= width else text[:width] + "…"
