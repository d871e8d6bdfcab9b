"""JSON Lines: each record, with an id, a title and a text, is a document."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from moot_graph.errors import one_line
from moot_knowledge.ingestion import metadata
from moot_knowledge.readers.blocks import Block
from moot_knowledge.readers.content import MAX_CHARACTERS, TOO_LONG, BadRecord, Builder, Content
from moot_knowledge.readers.file_text import Unreadable, clean, decode
from moot_knowledge.readers.plain import shown, structured

IDS = ("id", "doc_id", "_id", "docid", "document_id")
TEXTS = ("text", "abstract", "sentences", "contents", "content", "body")
MAX_ID_CHARACTERS = 500


def read(data: bytes, encoding: str | None) -> Iterator[Content | BadRecord]:
    lines: dict[str, int] = {}
    for number, line in enumerate(re.finditer(r"^.*", decode(data, encoding), re.MULTILINE), 1):
        if not line[0].strip():
            continue
        try:
            content = _content(line[0], number)
        except Unreadable as error:
            yield BadRecord(number, str(error))
            continue
        if content.record and (first := lines.setdefault(content.record, number)) != number:
            yield BadRecord(number, f"its id is also that of line {first}. Give it its own")
        else:
            yield content


def _content(line: str, number: int) -> Content:
    record = parse(line)
    given = _first(record, IDS)
    if isinstance(given, float) and given.is_integer():
        given = int(given)  # as a data frame writes whole numbers
    name = clean(str(given)).strip() if isinstance(given, str | int | float) else ""
    if len(name) > MAX_ID_CHARACTERS:
        raise Unreadable(f"its id is over {MAX_ID_CHARACTERS} characters. Shorten it")
    nested = record.get("metadata")
    fields = metadata.fields(nested if isinstance(nested, dict) else {}) | metadata.fields(record)
    return replace(_body(record), fields=fields, line=number, record=name or None)


def _body(record: dict[str, Any]) -> Content:
    builder = Builder()
    match _first(record, TEXTS):
        case str(text):
            if len(text := clean(text)) > MAX_CHARACTERS:
                raise Unreadable(TOO_LONG)
            if "\n" in text.strip():
                return structured(text)
            builder.begin(text := shown(builder, text))
            builder.blocks.append(Block("passage", 0, len(text)))
            return builder.content()
        case list(sentences) if all(isinstance(sentence, str) for sentence in sentences):
            for sentence in sentences:
                builder.add("sentence", sentence)
            return builder.content()
        case None:
            held = one_line(clean(", ".join(k for k in record if k not in TEXTS)), 80) or "nothing"
            raise Unreadable(f"it has no text, only {held}. A record needs id, title and text")
        case _:
            raise Unreadable("its text is neither a string nor a list of sentences")


def parse(line: str) -> dict[str, Any]:
    try:
        record = json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        raise Unreadable("it is not JSON. Write one whole object on each line") from error
    if not isinstance(record, dict):
        raise Unreadable("it is not a JSON object. Write one whole object on each line")
    return {key.strip().casefold(): value for key, value in record.items()}


def _first(record: dict[str, Any], keys: tuple[str, ...]) -> Any:
    return next((record[key] for key in keys if record.get(key) not in (None, "", [])), None)
