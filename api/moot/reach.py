"""The documents that a request may cite, and the opening move that records them."""

from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING, Self

from moot.checks import PROTOCOLS
from moot.settings import Settings
from moot_graph.errors import BadInput
from moot_graph.moves import Open, Side
from moot_graph.rules import Rules
from moot_graph.setup import Setup
from moot_graph.store import Store
from moot_knowledge import collections, duplicates
from moot_knowledge.collections import Collection
from moot_knowledge.embeddings import Embedder
from moot_knowledge.ingest import Ingested

if TYPE_CHECKING:
    from moot_knowledge.library import Library

LISTED_SKIPS = 10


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
        [held] = await collections.listed(graph, name)
        return cls(library, held, rules, warnings + report.warnings[:LISTED_SKIPS])

    def opening(
        self,
        question: str,
        settings: Settings,
        protocol: str,
        stance: Side = "for",
        setup: Setup | None = None,
    ) -> Open:
        language = collections.language_warnings(self.collection, self.library.embedder, question)
        return Open(
            question=question,
            protocol=protocol,
            stance=stance,
            as_of=self.library.as_of,
            rules=self.rules,
            corpus=self.library.corpus,
            warnings=tuple(dict.fromkeys([*self.warnings, *language])),
            outside=settings.outside.sources,
            checks=PROTOCOLS[protocol].checks,
            reusable=PROTOCOLS[protocol].reusable,
            setup=setup or Setup(searches=settings.searches),
            prices=settings.prices if settings.prices.model_fields_set else None,
            focus=settings.focus,
        )


async def open_library(
    graph: Store, embedder: Embedder, collection: str, rules: Rules, as_of: date
) -> "Library":
    from moot_knowledge.library import Library  # LlamaIndex takes seconds to import

    await duplicates.settle(graph, collection)  # in case an ingestion was cut off
    return await Library.open(graph, embedder, collection, rules, as_of)
