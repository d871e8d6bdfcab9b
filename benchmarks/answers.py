"""What a system said to a question, as it is kept in the output folder."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from dossiers import Question

Json = dict[str, Any]
OUTCOMES = {
    "supported": "for",
    "refuted": "against",
    "contested": "mixed",
    "undecided": "undecided",
}
CLAIMS = ("anchors", "other_anchors", "open", "rejected")


@dataclass(frozen=True)
class Case:
    """One question put to one system in one way. Its files are named after all three."""

    folder: Path  # the system's
    key: Question
    opposite: bool = False
    stance: str = "for"

    @property
    def asked(self) -> Question:
        return self.key.turned_round() if self.opposite else self.key

    @property
    def name(self) -> str:
        return self.key.id + ".opposite" * self.opposite + ".against" * (self.stance == "against")

    def file(self, suffix: str) -> Path:
        return self.folder / (self.name + suffix)

    def answer(self) -> "Answer | None":
        record = load(self.file(".json"))
        return Answer(self, record) if record and "skipped" not in record else None


@dataclass(frozen=True)
class Sentence:
    text: str
    inference: bool
    cites: list[str]
    evidence: list[Json]


@dataclass(frozen=True)
class Answer:
    """`record` has `brief`, `seconds` and `calls_in_a_row`. A rival's memo is plain `text`."""

    case: Case
    record: Json

    @property
    def brief(self) -> Json:
        return self.record["brief"]

    @property
    def outcome(self) -> str | None:
        """In the keys' terms. An option is chosen only where the verdict supports it."""
        said = OUTCOMES.get(self.brief["verdict"])
        return self._option if self.case.key.options and said == "for" else said

    @property
    def lean(self) -> str | None:
        return self._option if self.case.key.options else self.brief.get("lean")

    @property
    def _option(self) -> str | None:
        return self.case.key.option(self.brief.get("choice"))

    @property
    def right(self) -> bool:
        return self.case.asked.accepts(self.outcome)

    @property
    def leans_right(self) -> bool:
        return not self.right and self.outcome == "mixed" and self.lean in self.case.asked.accept

    @cached_property
    def text(self) -> str:
        """The memo alone: no evidence table, and nothing that says who wrote it."""
        if "text" in self.record:
            return self.record["text"]
        parts = [self.brief["answer"]]
        leads = {issue["id"]: issue["lead"] for issue in self.brief["issues"]}
        for part in self.brief["memo"]:
            if part["section"] != "answer":
                lead = leads.get(part["issue"]) if part["section"] == "issue" else None
                said = filter(None, [lead, *(one["text"] for one in part["sentences"])])
                parts += [f"## {part['heading']}", " ".join(said)]
        return "\n\n".join(parts)

    def sentences(self) -> Iterator[Sentence]:
        known = {one["id"]: one["evidence"] for one in self.brief.get("findings", ())}
        for claim in (claim for name in CLAIMS for claim in self.brief.get(name, ())):
            behind = [source for name in claim["findings"] for source in known.get(name, ())]
            known[claim["id"]] = claim["evidence"] + behind
        for section in self.brief.get("memo", ()):
            for one in section["sentences"]:
                cited = (source for cite in one["cites"] for source in known.get(cite, ()))
                evidence = {(source["document"], source["start"]): source for source in cited}
                yield Sentence(one["text"], one["inference"], one["cites"], [*evidence.values()])

    @property
    def mark(self) -> Json | None:
        """A judge's, unless the memo has changed since."""
        mark = load(self.case.file(".mark.json"))
        return mark if mark and mark["memo"] == digest(self.text) else None


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def load(file: Path) -> Json | None:
    return json.loads(file.read_text("utf-8")) if file.exists() else None


def save(file: Path, value: Json) -> None:
    """Whole or not at all, since a file that exists is taken as done."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_suffix(".part")
    draft.write_text(json.dumps(value, ensure_ascii=False, indent=1), "utf-8")
    draft.replace(file)
