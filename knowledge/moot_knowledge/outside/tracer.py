"""Traces one quote through the outside sources: how its works stand, and who says otherwise."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from moot_graph.moves.payload import Hit
from moot_graph.moves.rules import Rules
from moot_graph.quote import Quote
from moot_graph.storage.store import Row, Store
from moot_knowledge.models.embeddings import Embedder
from moot_knowledge.outside import objections, snapshots
from moot_knowledge.outside.arxiv import Arxiv
from moot_knowledge.outside.citations import MAX_CITATIONS, Citation, citations, dois, links
from moot_knowledge.outside.crossref import Crossref
from moot_knowledge.outside.openalex import OpenAlex
from moot_knowledge.outside.options import Outside
from moot_knowledge.outside.pages import Pages
from moot_knowledge.outside.work import Work
from moot_knowledge.outside.work_lookup import Catalogue, Gaps, Identified, Status, identify

MAX_LINKS = 3


@dataclass(frozen=True)
class Traced:
    """One work that a quote cites or comes from."""

    cited: str
    is_doi: bool
    relied_on: bool
    status: Status
    note: str
    snapshots: tuple[str, ...]  # ids of `Document` nodes


@dataclass(frozen=True)
class Tracing:
    works: tuple[Traced, ...]
    hits: tuple[Hit, ...]
    gaps: tuple[str, ...]  # why the tracing is not whole
    read: tuple[str, ...]  # ids of the snapshots that were searched for `hits`


class Tracer:
    """Debates that share one also share each service's pace."""

    def __init__(self, store: Store, embedder: Embedder, options: Outside) -> None:
        self._store, self._embedder, self._options = store, embedder, options
        self._catalogues: list[Catalogue] = [Crossref(options), OpenAlex(options), Arxiv(options)]
        self._pages = Pages(options)

    async def trace(
        self,
        quote: Quote,
        question: str,
        sources: Sequence[str],
        rules: Rules,
        as_of: date,
        contested: bool = True,
    ) -> Tracing:
        """Asks those of `sources` that are still on: a debate may resume under other settings.

        Unless the quote is `contested`, only its works are looked up.
        """
        on = [name for name in sources if name in self._options.sources]
        gaps = Gaps([f"the settings no longer allow {name}" for name in sources if name not in on])
        catalogues = [catalogue for catalogue in self._catalogues if catalogue.name in on]
        works, found, seen = [], list[Quote](), list[Work]()
        for citation in await self._citations(quote, gaps) if catalogues else ():
            if any(work.is_titled(citation.text, citation.year) for work in seen):
                continue
            standing = await identify(citation, catalogues, gaps)
            if any(work.heads(citation.opening) for work in standing.records):
                citation = replace(citation, relied_on=True)
            elif citation.opening and citation.text not in dois(f"{quote.text} {quote.context}"):
                continue  # another paragraph's citation
            seen += standing.records
            traced, quotes = await self._keep(citation, standing)
            works.append(traced)
            if contested:
                found += quotes
                found += await self._abstracts(await _citing(standing, catalogues, as_of, gaps))
        for catalogue in catalogues if contested else ():
            if isinstance(catalogue, Arxiv):
                preprints = await gaps.of(catalogue.name, catalogue.search(quote.text, question))
                found += await self._abstracts(preprints or ())
        if contested and Pages.name in on:
            found += await self._linked(quote, gaps)
        read = tuple(dict.fromkeys(other.document_id for other in found))
        found = [other for other in found if objections.in_reach(other, rules, as_of)]
        hits = await asyncio.to_thread(
            objections.likeliest, self._embedder, quote, found, rules.relevance_floor
        )
        return Tracing(tuple(works), hits, tuple(dict.fromkeys(gaps.causes)), read)

    async def _citations(self, quote: Quote, gaps: Gaps) -> list[Citation]:
        rows = await self._store.read("outside/source_text", sentence=quote.id)
        source: Row = rows[0] if rows else {"document": "", "prose": 0}
        found = citations(quote, source["document"], source["prose"], self._options.own_titles)
        if len(found) > MAX_CITATIONS:
            gaps.causes.append(f"only {MAX_CITATIONS} of its {len(found)} works were looked up")
        return found[:MAX_CITATIONS]

    async def _keep(self, citation: Citation, standing: Identified) -> tuple[Traced, list[Quote]]:
        kept = [
            await snapshots.keep(self._store, work.document, work.service, work.flag)
            for work in standing.records
        ]
        traced = Traced(
            cited=citation.text,
            is_doi=citation.is_doi,
            relied_on=citation.relied_on,
            status=standing.status,
            note=standing.note,
            snapshots=tuple(key for key, _ in kept),
        )
        sound = standing.status != "retracted"
        return traced, [quote for _, quotes in kept for quote in quotes if sound]

    async def _abstracts(self, works: Sequence[Work]) -> list[Quote]:
        """A work that was itself taken back disputes nothing."""
        return [
            quote
            for work in works
            if not work.flag
            for quote in (await snapshots.keep(self._store, work.document, work.service))[1]
        ]

    async def _linked(self, quote: Quote, gaps: Gaps) -> list[Quote]:
        allowed, found = list(filter(self._pages.allows, links(quote))), list[Quote]()
        if len(allowed) > MAX_LINKS:
            gaps.causes.append(f"only {MAX_LINKS} of its {len(allowed)} links were fetched")
        for link in allowed[:MAX_LINKS]:
            if page := await gaps.of(link, self._pages.fetch(link)):
                found += (await snapshots.keep(self._store, page, Pages.name))[1]
        return found


async def _citing(
    standing: Identified, catalogues: Sequence[Catalogue], as_of: date, gaps: Gaps
) -> list[Work]:
    for catalogue in catalogues:
        if isinstance(catalogue, OpenAlex) and standing.status != "retracted":
            for work in standing.records:
                if work.service == catalogue.name:
                    return await gaps.of(catalogue.name, catalogue.citing(work, as_of)) or []
    return []
