"""A tool's result as a document: a citable line for each record, then the result as it came."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from moot_graph.moves.deliberation import ToolCall
from moot_knowledge.ingestion.documents import Document
from moot_knowledge.mcp_tools.parts import Part
from moot_knowledge.readers.blocks import MAX_SENTENCE, blocks
from moot_knowledge.readers.content import Builder, Content
from moot_knowledge.readers.file_text import clean

MAX_DEPTH = 20
# A value with this many words is prose, as in a search result, and is cited by sentence.
PROSE_WORDS = 30


def written(call: ToolCall) -> str:
    given = (f"{k}={json.dumps(v, ensure_ascii=False)}" for k, v in sorted(call.arguments.items()))
    return f"{call.tool}({', '.join(given)})"


def as_it_came(parts: Sequence[Part]) -> str:
    return "\n\n".join(part.text for part in parts)


def document(call: ToolCall, parts: Sequence[Part], tier: int | None) -> Document:
    """The result as it came ends the text, so that its hash can be checked."""
    plain = Document(
        path=written(call),
        text=clean(as_it_came(parts)),
        title=call.tool,
        publisher=call.tool.partition(".")[0],
        date=date.today().isoformat(),
        tier=tier,
    )
    builder = Builder()
    for part in parts:
        try:
            _add_records(builder, json.loads(part.text), part.locator)
        except (ValueError, RecursionError):
            if len(parts) == 1 and not part.locator:
                return plain
            _add_text(builder, part)
    content = builder.content()
    text = f"{content.text}\n\n{plain.text}"
    return replace(plain, text=text, blocks=content.blocks, marks=content.marks)


def _add_text(builder: Builder, part: Part) -> None:
    builder.mark(locator=part.locator)
    for content in part.contents or [Content(part.text, tuple(blocks(part.text)))]:
        for block in content.blocks:
            builder.add(block.shape, content.text[block.start : block.end], block.speaker)


def _add_records(builder: Builder, value: Any, locator: str | None) -> None:
    for fields in _records(value, "", MAX_DEPTH):
        prose = {k: v for k, v in fields.items() if len(v.split()) >= PROSE_WORDS}
        builder.mark(locator=fields.get("url", locator))
        row = ""
        for cell in (f"{k}: {v}" if k else v for k, v in fields.items() if k not in prose):
            if len(row) + len(cell) > MAX_SENTENCE - 2:
                builder.add("row", row)
                row = ""
            row = f"{row}; {cell}" if row else cell
        builder.add("row", row)
        for text in prose.values():
            builder.add("passage", text)


def _records(value: Any, name: str, depth: int) -> Iterator[dict[str, str]]:
    if not depth:
        return
    if isinstance(value, list):
        for item in value:
            yield from _records(item, name, depth - 1)
    elif isinstance(value, dict):
        flat = {k: v for k, v in value.items() if not _nested(v) and v not in (None, "", [])}
        yield {key.replace("_", " "): _cell(item) for key, item in flat.items()}
        for key, item in value.items():
            if _nested(item):
                yield from _records(item, key, depth - 1)
    elif value is not None:
        yield {name.replace("_", " "): _cell(value)}


def _nested(value: Any) -> bool:
    if isinstance(value, list):
        return any(isinstance(item, dict | list) or " " in str(item) for item in value)
    return isinstance(value, dict)


def _cell(value: Any) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)
