"""Checks each log's hash chain, the graph against the log, and each quote against its document."""

from collections import OrderedDict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel

from moot_graph.analysts import projection
from moot_graph.analysts.merger import Behind, Merger
from moot_graph.keeping import shape
from moot_graph.moves import FORMAT
from moot_graph.progress import Bar
from moot_graph.quote import Quote
from moot_graph.state import BrokenLog, Debate, fold
from moot_graph.storage.hash_chain import unseal
from moot_graph.storage.log import Log, row_of
from moot_graph.storage.store import Row, Store

LISTED_STRAYS = 100
TEXTS_HELD = 64
METADATA = ("version", "title", "publisher", "date", "url", "tier")


@dataclass(frozen=True)
class Problem:
    part: Literal["log", "graph", "quote"]
    debate: str | None
    text: str


@dataclass
class Verified:
    ok: bool = True
    format: int = FORMAT
    migrations: list[str] = field(default_factory=list)
    debates: int = 0
    turns: int = 0
    quotes: int = 0
    unverifiable: int = 0  # cited from a collection that has been removed
    problems: list[Problem] = field(default_factory=list)


class Audit:
    def __init__(self, store: Store, log: Log, merger: Merger) -> None:
        self._store, self._log, self._merger = store, log, merger
        self._report = Verified()
        self._documents: OrderedDict[str, Row | None] = OrderedDict()

    async def run(self, only: str | None) -> Verified:
        report, store = self._report, self._store
        report.migrations = sorted(row["name"] for row in await store.read("admin/migrations"))
        debates = await store.read("log/debates", prefix=only or "")
        for row in Bar(debates, "Verifying"):
            await self._debate(row["id"])
        for row in [] if only else await store.read("keeping/strays", limit=LISTED_STRAYS):
            text = f"{row['label']} node {row['id']} belongs to no stored debate"
            report.problems.append(Problem(row["part"], None, text))
        report.ok = not report.problems
        return report

    async def _debate(self, key: str) -> None:
        problems, heads = self._report.problems, await self._store.read("keeping/head", debate=key)
        if not heads:
            return  # deleted meanwhile
        self._report.debates += 1
        try:
            debate = unseal(await self._log.stored(key))
        except BrokenLog as error:
            problems.append(Problem("log", key, str(error)))
            return
        self._report.turns += len(debate.turns)
        problems += (Problem("log", key, text) for text in _indexed(debate, **heads[0]))
        problems += (Problem("graph", key, text) for text in await self._graph(debate))
        cited = set(projection.cited(debate))
        for quote in sorted(set(_quotes([t.move for t in debate.turns.values()])), key=str):
            if fault := await self._quote(quote, quote in cited):
                problems.append(Problem("quote", key, f"quote {quote.id} {fault}"))

    async def _graph(self, debate: Debate) -> list[str]:
        """A running debate is compared as of the graph's watermark."""
        for _ in range(2):  # a merge may have landed in the middle of the read
            found = await shape.stored(self._store, debate.id)
            mark = found.nodes.get(debate.id, {}).get("watermark")
            if mark is None or (isinstance(mark, int) and mark < debate.last.seq):
                try:
                    await self._merger.merge(debate)
                except Behind as error:
                    return [str(error)]
                found = await shape.stored(self._store, debate.id)
            elif isinstance(mark, int) and mark > debate.last.seq:
                debate = fold(list((await self._log.read(debate.id)).turns.values())[: mark + 1])
            if not (faults := await shape.differences(self._store, shape.expected(debate), found)):
                break
        return faults

    async def _quote(self, quote: Quote, cited: bool) -> str | None:
        document = await self._document(quote.document_id)
        if document is None or document["text"] is None:
            # Removing a collection leaves a stub of each cited document, and nothing of the rest.
            if document["current"] if document else cited:
                return f"has lost its document, {quote.document}"
            self._report.unverifiable += cited
            return None
        self._report.quotes += 1
        if document["text"][quote.start : quote.end] != quote.text:
            return f"is not at its place in {quote.document}"
        names = [name for name in METADATA if document[name] != getattr(quote, name)]
        names += ["path"] * (document["path"] != quote.document)
        return f"differs from {quote.document} in: {', '.join(names)}" if names else None

    async def _document(self, key: str) -> Row | None:
        if key not in self._documents:
            rows = await self._store.read("keeping/text", id=key)
            self._documents[key] = rows[0]["document"] if rows else None
            if len(self._documents) > TEXTS_HELD:
                self._documents.popitem(last=False)
        self._documents.move_to_end(key)
        return self._documents[key]


def _indexed(debate: Debate, head: Row, turns: Sequence[Row]) -> Iterator[str]:
    """What is stored beside the hashed text, for queries to read."""
    rows = [row_of(turn, "") for turn in debate.turns.values()]
    for row, node in zip(rows, turns, strict=False):
        wanted = row["turn"] | {"body": None}
        node = node | {"time": getattr(node.get("time"), "to_native", str)()}
        if names := [name for name in wanted | node if wanted.get(name) != node.get(name)]:
            yield f"turn {wanted['seq']} differs from its hashed text in: {', '.join(names)}"
    if head["seq"] not in range(len(rows)):
        yield f"it ends at turn {debate.last.seq}, but was written up to turn {head['seq']}"
    elif (head["question"], head["key"]) != (debate.open.question, debate.open.key) or (
        head["seq"] == debate.last.seq and head["status"] != debate.status
    ):
        yield "its question or status differs from its turns"


def _quotes(part: object) -> Iterator[Quote]:
    if isinstance(part, Quote):
        yield part
    elif isinstance(part, BaseModel):
        yield from _quotes([value for _, value in part])
    elif isinstance(part, list | tuple):
        for inner in part:
            yield from _quotes(inner)
