"""The documents that a request may cite, and the opening move that records them."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING, Self

from moot.protocol_list import PROTOCOLS
from moot.settings import Settings
from moot_graph.errors import BadInput, NotFound
from moot_graph.moves import Open
from moot_graph.moves.corrections import Precedent
from moot_graph.moves.payload import Side
from moot_graph.moves.rules import Rules
from moot_graph.moves.setup import Setup
from moot_graph.storage.log import Log
from moot_graph.storage.store import Store
from moot_knowledge.collections import catalogue, inner
from moot_knowledge.collections.catalogue import Collection
from moot_knowledge.ingestion import duplicates
from moot_knowledge.ingestion.changes import Ingested
from moot_knowledge.models import heads
from moot_knowledge.models.embeddings import Embedder
from moot_orchestrator.protocols.reopening import effects

if TYPE_CHECKING:
    from moot_knowledge.library import Library

LISTED_SKIPS = 10
OBJECTED, PRECEDENTS = 200, 10  # the latest debates with objections, and the related ones read
RELATED = 0.5  # the cosine of two questions


@dataclass(frozen=True)
class Reach:
    library: "Library"
    collection: Collection
    rules: Rules
    warnings: list[str]

    @classmethod
    async def of(
        cls, graph: Store, embedder: Embedder, report: Ingested, rules: Rules, as_of: date | None
    ) -> Self:
        name, skipped = report.collection, report.skipped
        library = await open_library(graph, embedder, name, rules, as_of or date.today())
        if skipped and not library.documents:
            file, cause = next(iter(skipped.items()))
            raise BadInput(f"No document is in reach. {file} was skipped: {cause}.")
        await library.with_priors(rules)  # a collection that is not there is refused now
        warnings = [f"Skipped {file}: {cause}." for file, cause in skipped.items()]
        if len(warnings) > LISTED_SKIPS:
            warnings[LISTED_SKIPS:] = [f"Skipped {len(skipped) - LISTED_SKIPS} more files."]
        [held] = await catalogue.listed(graph, name)
        return cls(library, held, rules, warnings + report.warnings[:LISTED_SKIPS])

    def opening(
        self,
        question: str,
        settings: Settings,
        protocol: str,
        stance: Side = "for",
        setup: Setup | None = None,
    ) -> Open:
        language = catalogue.language_warnings(self.collection, self.library.embedder, question)
        return Open(
            question=question,
            protocol=protocol,
            stance=stance,
            as_of=self.library.as_of,
            rules=self.rules,
            corpus=self.library.asked(question).corpus,
            warnings=tuple(dict.fromkeys([*self.warnings, *language])),
            outside=settings.outside.sources,
            checks=PROTOCOLS[protocol].checks,
            reusable=PROTOCOLS[protocol].reusable,
            setup=setup or Setup(searches=settings.searches),
            prices=settings.prices if settings.prices.model_fields_set else None,
            focus=settings.focus,
        )


async def learnt(reach: Reach, opening: Open) -> Open:
    """With the heads in use, and the objections that were upheld on related questions."""
    library = reach.library.asked(opening.question)
    graph, embedder, rules = library.store, library.embedder, opening.rules
    name, found = opening.corpus.collection, list[Precedent]()
    if rows := await graph.read("feedback/objected", collection=name, limit=OBJECTED):
        asked, *others = await library.embed([opening.question, *(r["question"] for r in rows)])
        near = [row for row, other in zip(rows, others, strict=True) if asked @ other >= RELATED]
        reached = set(reach.library.documents)
        with suppress(NotFound, BadInput):  # none came with a document, or it awaits re-indexing
            given = inner.of_objections(name)
            reached |= set(
                (await open_library(graph, embedder, given, rules, opening.as_of)).documents
            )
        for row in near[:PRECEDENTS]:
            upheld = effects.precedents(await Log(graph).read(row["id"]))
            found += [one for one in upheld if one.quote.document_id in reached]
    precedents = tuple({(one.against, one.quote): one for one in found}.values())
    used = tuple(head.name for head in await heads.in_use(graph, embedder))
    return opening.model_copy(update={"precedents": precedents, "heads": used})


async def open_library(
    graph: Store,
    embedder: Embedder,
    collection: str,
    rules: Rules,
    as_of: date,
    results: bool = False,
) -> "Library":
    from moot_knowledge.library import Library  # LlamaIndex takes seconds to import

    await duplicates.settle(graph, collection)  # in case an ingestion was cut off
    return await Library.open(graph, embedder, collection, rules, as_of, results)
