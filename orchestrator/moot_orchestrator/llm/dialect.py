"""The parts of a request on which models differ, and what to try when one is refused.

A named provider's model starts from what pydantic-ai knows of it. Nothing tells what is behind a
URL or an Azure deployment, so those start from all that moot can use.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, Literal

WORD_TOKENS = 16  # the lowest limit that every provider takes
SPARE_TOKENS = 256  # for another tokenizer, indented JSON or a tool call's wrapping
REASONING_TOKENS = 8000
BOUNDS = (
    *("minItems", "maxItems", "minLength", "maxLength", "pattern"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
)


class Room(IntEnum):
    """What a reply is allowed beyond the tokens that its step needs."""

    NONE = 0
    SPARE = 1
    REASONING = 2


@dataclass(frozen=True)
class Dialect:
    greedy: bool = True  # temperature 0
    effort: Literal["none", "low"] | None = "none"
    template_switch: bool = True  # also turns thinking off through the chat template
    top_tokens: int = 20
    room: Room = Room.NONE
    limit_field: str = "max_tokens"
    schema: Literal["enforced", "unbounded", "described"] = "enforced"
    ceiling: int | None = None  # the most tokens that the model writes

    @property
    def answers_in_a_word(self) -> bool:
        """Otherwise a choice is asked for under a schema, since the model would go on talking."""
        return self.room == Room.NONE or (self.room == Room.SPARE and self.top_tokens > 0)

    def limit(self, needed: int) -> int:
        spare = WORD_TOKENS if needed == 1 else needed + SPARE_TOKENS
        wanted = (needed, spare, needed + REASONING_TOKENS)[self.room]
        return min(wanted, self.ceiling or wanted)

    def after(self, status: int, refusal: str, limit: int) -> "Dialect | None":
        """Without the thing that `refusal` names or, if it names none, without all extras."""
        if status not in (400, 403, 404, 422):
            return None
        if ceiling := _ceiling(refusal, limit):
            return replace(self, ceiling=ceiling)
        for words, field, before, after in CONCESSIONS:
            if getattr(self, field) == before and re.search(words, refusal, re.IGNORECASE):
                change: dict[str, Any] = {field: after}
                return replace(self, **change)
        plain = replace(self, greedy=False, effort=None, template_switch=False, top_tokens=0)
        plain = replace(plain, room=max(self.room, Room.SPARE))
        return plain if status in (400, 422) and plain != self else None


def _ceiling(refusal: str, limit: int) -> int | None:
    """The number that a refusal of `limit` names, less one, since Gemini's is exclusive.

    One that speaks of the context holds for that prompt alone.
    """
    if "context" in refusal.casefold() or not re.search(_LIMIT, refusal, re.IGNORECASE):
        return None
    named = map(int, re.findall(r"(?<![\w.-])\d{4,6}(?![\w-])", refusal))
    return max((number - 1 for number in named if number < limit), default=None)


_LIMIT = r"max(imum |_)?(completion_|output_?)?tokens"
_SCHEMA = r"schema|grammar|response_format|m(in|ax)Items|tool.?(use|choice|call)"
# The words that name a field anywhere in a refusal; the field; its value; and the next to try.
CONCESSIONS: tuple[tuple[str, str, object, object], ...] = (
    ("chat_template", "template_switch", True, False),
    ("reasoning|thinking", "effort", "none", "low"),
    ("reasoning|thinking", "effort", "low", None),
    ("logprobs", "top_tokens", 20, 5),
    ("logprobs", "top_tokens", 5, 0),
    ("temperature", "greedy", True, False),
    (_LIMIT, "room", Room.NONE, Room.SPARE),
    (_LIMIT, "limit_field", "max_tokens", "max_completion_tokens"),
    (_LIMIT, "room", Room.SPARE, Room.REASONING),
    (_SCHEMA, "schema", "enforced", "unbounded"),
    (_SCHEMA, "schema", "unbounded", "described"),
)


def portable(schema: Mapping[str, Any], bounded: bool) -> dict[str, Any]:
    """Gemini ignores `const`, and OpenAI wants every field required and a `$ref` bare.

    Bounds that a server refuses are told to the model instead.
    """
    own = {word: part for word, part in schema.items() if word != "default"}
    if "$ref" in own and len(own) > 1:
        own["anyOf"] = [{"$ref": own.pop("$ref")}]
    if "properties" in own:
        own |= {"required": list(own["properties"]), "additionalProperties": False}
    if "const" in own:
        own["enum"] = [own.pop("const")]
    if not bounded and (bounds := {word: own.pop(word) for word in BOUNDS if word in own}):
        own["description"] = f"{own.get('description', '')} {json.dumps(bounds)}".strip()
    for word in own.keys() & {"properties", "$defs"}:
        own[word] = {name: portable(part, bounded) for name, part in own[word].items()}
    for word in own.keys() & {"anyOf", "prefixItems"}:
        own[word] = [portable(part, bounded) for part in own[word]]
    if isinstance(own.get("items"), Mapping):
        own["items"] = portable(own["items"], bounded)
    return own
