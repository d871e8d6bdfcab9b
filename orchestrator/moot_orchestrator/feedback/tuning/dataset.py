"""The examples as files: for each role, chats and preferences, to train on and to test."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from moot_graph.errors import BadInput
from moot_knowledge.readers.file_text import Unreadable, read_text
from moot_orchestrator.feedback.tuning.examples import Example

HELD_BACK = 0.2


class Message(BaseModel, frozen=True):
    role: str
    content: str


class Chat(BaseModel, frozen=True):
    """A system message, the user's, and the reply."""

    messages: tuple[Message, Message, Message]
    step: str = Field("", pattern=r"^[\w/-]*$")  # goes into a header
    options: list[str] | None = None
    json_schema: dict[str, Any] | None = Field(None, alias="schema")


def split(question: str, held_back: float) -> str:
    """By its question, so that all versions and repeats of a debate are on one side."""
    digest = hashlib.sha256(" ".join(question.casefold().split()).encode()).digest()
    return "test" if int.from_bytes(digest[:4]) < held_back * 2**32 else "train"


class Writer:
    """A prompt is written once, so that none is on both sides."""

    def __init__(self, folder: Path) -> None:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise BadInput(f"{folder} is not an empty folder. Name a new one.")
        self.folder, self.counts, self._seen = folder, Counter[str](), set[bytes]()

    def add(self, examples: Iterable[Example], part: str) -> None:
        for example in examples:
            digest = hashlib.sha256(f"{example.system}\0{example.user}".encode()).digest()
            if digest not in self._seen:
                self._seen.add(digest)
                self._add(example, part)

    def _add(self, example: Example, part: str) -> None:
        prompt = [{"role": role, "content": getattr(example, role)} for role in ("system", "user")]
        reply, worse = (
            [{"role": "assistant", "content": t}] for t in (example.reply, example.worse)
        )
        rows: dict[str, dict[str, Any]] = {
            "chat": {
                "messages": prompt + reply,
                "step": example.step,
                "options": example.options,
                "schema": example.json_schema,
            }
        }
        if example.worse:
            rows["preference"] = {"prompt": prompt, "chosen": reply, "rejected": worse}
        for kind, row in rows.items():
            name = f"{example.role}/{kind}-{part}.jsonl"
            (self.folder / example.role).mkdir(parents=True, exist_ok=True)
            with (self.folder / name).open("a", encoding="utf-8") as file:
                print(
                    json.dumps(row | {"origin": example.origin.model_dump()}, ensure_ascii=False),
                    file=file,
                )
            self.counts[name] += 1


def read(folder: Path, role: str, part: str) -> list[Chat]:
    file, chats = folder / role / f"chat-{part}.jsonl", []
    if not file.is_file():
        raise BadInput(f"{file} is missing. Export more debates with `moot tune export`.")
    try:
        for number, line in enumerate(read_text(file).split("\n"), 1):  # noqa: B007
            if line.strip():
                chats.append(Chat.model_validate_json(line))
    except Unreadable as error:
        raise BadInput(f"{file}: {error}.") from error
    except ValidationError as error:
        raise BadInput(
            f"{file}, line {number}: it needs a system, a user and an assistant message."
        ) from error
    if not chats:
        raise BadInput(f"{file} is empty. Export more debates with `moot tune export`.")
    return chats
