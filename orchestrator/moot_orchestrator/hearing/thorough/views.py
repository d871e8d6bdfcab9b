"""What the roles are shown at this depth. No view names a role or holds a transcript."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from pydantic import BaseModel

from moot_graph.moves import Claim
from moot_graph.moves.findings import Finding
from moot_graph.quote import Quote
from moot_graph.state import Debate
from moot_graph.weighing import frame_of
from moot_knowledge.passages import Passage
from moot_orchestrator.hearing import findings
from moot_orchestrator.steps import Refused, View

Slots = dict[str, object]
MARK = re.compile(r"\[(s\d+)\]")


class Reply(BaseModel, extra="forbid"):
    pass


def view(debate: Debate, step: str, **slots: object) -> View:
    frame = frame_of(debate)
    options = {option.id: option.text for option in frame.options}
    shared = {"motion": frame.motion, "genre": frame.genre, "language": frame.language or "English"}
    return View(f"thorough/{step}", shared | {"issues": frame.issues, "options": options} | slots)


def source(quote: Quote) -> str:
    return ", ".join(filter(None, (quote.title, quote.publisher, quote.date or "undated")))


def quoted(quote: Quote) -> Slots:
    # A row or a list's item means little without its caption or lead-in.
    leans = quote.second_hand or quote.context.endswith((":", "："))
    return {
        "text": quote.text,
        "speaker": quote.speaker if quote.speaker != quote.publisher else None,
        "before": quote.caption or (quote.context if leans else ""),
        "source": source(quote),
    }


def finding(one: Finding) -> Slots:
    marks = {
        "no effect found": one.no_effect,
        "imprecise": one.imprecise,
        "interested source": one.interested,
        "second-hand": one.second_hand,
    }
    nature = [one.kind, one.design, one.bearing, *(name for name in marks if marks[name])]
    return {
        "id": one.id,
        "issue": one.issue,
        "option": one.option,
        "text": one.text,
        "study": one.study,
        "nature": ", ".join(filter(None, nature)),
        "source": source(one.evidence[0]),
        "quotes": [quoted(quote) for quote in one.evidence],
    }


def claim(debate: Debate, one: Claim) -> Slots:
    options = {option.id: option.text for option in frame_of(debate).options}
    detail = debate.claims[one.id].detail
    return {
        "id": one.id,
        "issue": one.issue,
        "option": options.get(one.option or ""),
        "text": one.statement,
        "assumes": [p.text for p in detail.preconditions] if detail else [],
        "findings": [finding(own) for own in findings.of_claim(debate, one)],
    }


def among(given: Iterable[str], known: Iterable[str], noun: str) -> list[str]:
    """`given` without repeats, if the model was shown each of them."""
    spelt = {key.casefold(): key for key in known}
    keys = [key.strip().casefold() for key in given]
    if unknown := [key for key in keys if key not in spelt]:
        raise Refused(f"there is no {noun} {unknown[0].upper()} there")
    return [spelt[key] for key in dict.fromkeys(keys)]


@dataclass
class Pages:
    """Passages under their documents, with a number before each sentence that may be cited."""

    documents: list[Slots] = field(default_factory=list)
    quotes: list[Quote] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)  # what is shown of each document

    @classmethod
    def of(cls, passages: Sequence[Passage]) -> "Pages":
        pages = cls()
        for key, run in groupby(passages, lambda passage: passage.sentences[0].document_id):
            own, lines, headings = list(run), [], tuple[str, ...]()
            speaker = own[0].sentences[0].publisher
            for passage in own:
                if passage.headings != headings and (headings := passage.headings):
                    lines.append(f"## {_inert(' > '.join(headings[-2:]))}")
                said = passage.sentences[0].speaker
                voice = f"({said} speaks) " if said and said != speaker else ""
                lines.append(voice + pages._numbered(passage))
                speaker = said
            pages.documents.append({"source": source(own[0].sentences[0]), "lines": lines})
            pages.texts[key] = " ".join(" ".join([*p.headings, p.caption, p.text]) for p in own)
        return pages

    def quote(self, number: int) -> Quote:
        if not 1 <= number <= len(self.quotes):
            raise Refused(f"there is no sentence {number}")
        return self.quotes[number - 1]

    def _numbered(self, passage: Passage) -> str:
        parts = [f"Table: {_inert(passage.caption)}"] if passage.caption else []
        rest = passage.text
        for quote in passage.sentences:
            between, found, after = rest.partition(quote.text)
            rest = after if found else rest
            parts += [_inert(between) if found else "", self._marked(quote)]
        parts.append(_inert(rest))
        for note in passage.footnotes:
            parts.append(f"(Footnote: {' '.join(map(self._marked, note.sentences)) or note.text})")
        return " ".join(parts)

    def _marked(self, quote: Quote) -> str:
        self.quotes.append(quote)
        return f"[s{len(self.quotes)}] {_inert(quote.text)}"


def _inert(text: str) -> str:
    """A document cannot number a sentence of its own."""
    return MARK.sub(r"(\1)", text)
