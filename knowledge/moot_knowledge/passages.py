"""A stored document as passages: its sentences as they stand together, under their headings."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from moot_graph.quote import Quote
from moot_graph.storage.store import Store
from moot_knowledge.ingestion import outline
from moot_knowledge.ingestion.outline import Kind, Part
from moot_knowledge.readers.blocks import Table, blocks

# A longer paragraph, list or table is several passages. No sentence is cut.
PASSAGE_CHARACTERS = 2400
ROW = re.compile(r"(.*?),? ?row \d+")


@dataclass(frozen=True)
class Footnote:
    sentence: str  # the id of the sentence that carries its mark
    text: str
    sentences: tuple[Quote, ...]  # none where it only names a source


@dataclass(frozen=True)
class Passage:
    kind: Kind
    headings: tuple[str, ...]  # of the sections that it is in, the outermost first
    text: str  # with what cannot be cited, such as a lead-in or a question
    sentences: tuple[Quote, ...]  # at least one. A table's are its rows
    footnotes: tuple[Footnote, ...] = ()
    caption: str = ""
    header: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return self.sentences[0].id

    @property
    def quotes(self) -> tuple[Quote, ...]:
        """All that can be cited in it. Each sentence of a document is in one passage's."""
        return (*self.sentences, *(quote for note in self.footnotes for quote in note.sentences))


async def of_document(store: Store, document: str) -> list[Passage]:
    """In reading order. `document` is an id, as in `Quote.document_id` and `Library.documents`."""
    return (await of_documents(store, [document]))[document]


async def of_documents(store: Store, documents: Iterable[str]) -> dict[str, list[Passage]]:
    """In one query, and in the order given. One that is gone has none."""
    found: dict[str, list[Passage]] = {key: [] for key in documents}
    for row in await store.read("documents/passages", documents=list(found)):
        quotes = [Quote.model_validate(row["about"] | one) for one in row["sentences"]]
        found[row["id"]] = arranged(row["text"], row["outline"], quotes)
    return found


async def around(store: Store, sentences: Iterable[str], margin: int = 0) -> list[Passage]:
    """The passages with these sentence ids, and `margin` more on either side, each once.

    Documents come in the order of their first sentence, and their passages in reading order.
    """
    wanted: dict[str, set[str]] = defaultdict(set)
    for sentence in sentences:
        wanted[sentence.partition(":")[0]].add(sentence)
    found: list[Passage] = []
    for document, whole in (await of_documents(store, wanted)).items():
        ids = wanted[document]
        hits = (n for n, one in enumerate(whole) if any(quote.id in ids for quote in one.quotes))
        near = {n for hit in hits for n in range(max(0, hit - margin), hit + margin + 1)}
        found += [passage for n, passage in enumerate(whole) if n in near]
    return found


def arranged(text: str, stored: str | None, quotes: Sequence[Quote]) -> list[Passage]:
    """`quotes` are all of the document's, by offset. `stored` is its outline, if it has one."""
    parts = outline.unpacked(stored) if stored else _worked_out(text, quotes)
    placed = sorted(parts, key=lambda part: part.start) or [Part("paragraph", 0, len(text))]
    starts = [part.start for part in placed]

    def part_at(offset: int) -> Part:
        return placed[max(0, bisect_right(starts, offset) - 1)]

    held: dict[Part, list[Quote]] = defaultdict(list)
    for quote in quotes:
        part = part_at(quote.start)
        held[part].append(
            quote.model_copy(update={"caption": part.caption}) if part.caption else quote
        )
    notes: dict[str, list[Footnote]] = defaultdict(list)
    for part in parts:
        if part.anchor is None or (host := part_at(part.anchor - 1)).kind == "footnote":
            continue
        # Where its own sentence cannot be cited, a footnote is a passage of its own.
        for quote in held[host]:
            if quote.start < part.anchor <= quote.end:
                own = tuple(held.pop(part, ()))
                notes[quote.id].append(Footnote(quote.id, text[part.start : part.end], own))
    found = []
    for part, headings in _under_headings(text, parts or placed):
        for own, start, end in _pieces(part, held[part]):
            tied = tuple(note for quote in own for note in notes[quote.id])
            about = (tied, part.caption, part.header)
            found.append(Passage(part.kind, headings, text[start:end], own, *about))
    return found


def _under_headings(text: str, parts: Sequence[Part]) -> Iterator[tuple[Part, tuple[str, ...]]]:
    above: list[Part] = []
    for part in parts:
        if part.kind == "footnote":  # they follow the last section, but are not in it
            above = []
        if part.kind == "heading":
            above = [heading for heading in above if heading.level < part.level]
        yield part, tuple(" ".join(text[one.start : one.end].split()) for one in above)
        if part.kind == "heading":
            above.append(part)


def _pieces(part: Part, quotes: Sequence[Quote]) -> Iterator[tuple[tuple[Quote, ...], int, int]]:
    """Runs of about equal length, each with the offsets of its text."""
    length = part.end - part.start
    size = length / (length // PASSAGE_CHARACTERS + 1) + 1
    start = part.start
    for _, run in groupby(quotes, lambda quote: (quote.start - part.start) // size):
        own = tuple(run)
        end = max(part.end, own[-1].end) if own[-1] is quotes[-1] else own[-1].end
        yield own, start if own[0] is quotes[0] else own[0].start, end


def _worked_out(text: str, quotes: Sequence[Quote]) -> list[Part]:
    """For text stored without an outline: its paragraphs, Markdown's headings, and rows."""
    rows = ((quote.start, ROW.fullmatch(quote.locator or "")) for quote in quotes)
    names = {start: row[1] for start, row in rows if row}
    tables = {name: Table(n, "", ()) for n, name in enumerate(dict.fromkeys(names.values()), 1)}
    marked = (
        block._replace(table=tables[names[block.start]]) if block.start in names else block
        for block in blocks(text)
    )
    return outline.parts(text, marked)
