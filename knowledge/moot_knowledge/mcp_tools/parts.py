"""The parts of a tool's result that hold text: its own, and the resources embedded in it."""

import base64
import json
import mimetypes
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from moot_graph.errors import one_line
from moot_knowledge import readers
from moot_knowledge.readers.content import Content
from moot_knowledge.readers.file_text import Unreadable, decode

if TYPE_CHECKING:
    from mcp.types import BlobResourceContents, CallToolResult, TextResourceContents

MAX_LOCATOR = 200


@dataclass(frozen=True)
class Part:
    text: str  # as it came, or for a binary file as it was read
    locator: str | None = None
    contents: tuple[Content, ...] = ()  # where it has a format that moot reads


def own_text(result: "CallToolResult") -> str:
    return "\n\n".join(part.text for part in result.content if part.type == "text")


def of(result: "CallToolResult", max_bytes: int) -> tuple[list[Part], list[str]]:
    """With a clause for each resource that could not be read."""
    data = result.structured_content
    if isinstance(data, dict) and list(data) == ["result"]:
        data = data["result"]  # the SDK's wrapping of what is no object
    if data is None or isinstance(data, str):
        text = data or own_text(result)
    else:
        text = json.dumps(data, ensure_ascii=False)
    resources = [part.resource for part in result.content if part.type == "resource"]
    files = [(resource, _bytes(resource)) for resource in resources]
    size = len(text.encode(errors="replace")) + sum(len(file) for _, file in files)
    if size > max_bytes:
        raise Unreadable(f"returned {size:,} bytes, over its limit of {max_bytes:,}")
    parts, unread = [Part(text)] * bool(text), []
    for resource, file in files:
        locator = one_line(resource.uri, MAX_LOCATOR)
        try:
            parts.append(_read(resource, file, locator))
        except Unreadable as error:
            unread.append(f"gave {locator}, but {error}")
    return parts, unread


def _bytes(resource: "TextResourceContents | BlobResourceContents") -> bytes:
    if hasattr(resource, "text"):
        return resource.text.encode(errors="replace")
    try:
        return base64.b64decode(resource.blob)
    except ValueError as error:
        raise Unreadable("returned a resource that is not valid Base64") from error


def _read(
    resource: "TextResourceContents | BlobResourceContents", file: bytes, locator: str
) -> Part:
    kind = (resource.mime_type or "").partition(";")[0].strip()
    suffixes = (mimetypes.guess_extension(kind), PurePosixPath(locator).suffix)
    suffix = next((s.casefold() for s in suffixes if s and s.casefold() in readers.MODULES), None)
    text = file.decode() if hasattr(resource, "text") else None
    if suffix in (None, ".txt"):  # which may be JSON
        return Part(decode(file) if text is None else text, locator)
    found = readers.read(suffix, file, None if text is None else "utf_8")
    contents = tuple(content for content in found if isinstance(content, Content))
    return Part(text or "\n\n".join(content.text for content in contents), locator, contents)
