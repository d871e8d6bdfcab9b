"""The documents that one debate may cite, and the searches that it runs over them."""

import asyncio
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Self

from llama_index.core.schema import NodeWithScore, TextNode

from moot_graph.errors import NotFound
from moot_graph.moves import Corpus, Retrieval
from moot_graph.moves.payload import Hit, Side
from moot_graph.moves.rules import Rules
from moot_graph.quote import Quote
from moot_graph.storage.store import Row, Store
from moot_knowledge.collections import multilingual
from moot_knowledge.collections.catalogue import check_model, listed
from moot_knowledge.language.tone import CONCEDES
from moot_knowledge.models.embeddings import Embedder, Vectors
from moot_knowledge.models.entailment import Reader
from moot_knowledge.search import counter_evidence, side_order
from moot_knowledge.search.entailment_order import Settling
from moot_knowledge.search.floors import default_focus
from moot_knowledge.search.pipeline import Aim, Search
from moot_knowledge.search.retrievers import SentenceRetriever
from moot_knowledge.search.topic import OnTopic, in_general, on_topic

POOL = 400
READ_FOR_A_SIDE = 40
READ_AGAINST_A_CLAIM = 6
COUNTER_POOL = 100
FOLLOWING = 2
SIDES: tuple[Side, ...] = ("for", "against")
Hits = tuple[Hit, ...]


@dataclass(frozen=True)
class Library:
    store: Store
    embedder: Embedder
    reader: Reader
    documents: list[str]
    corpus: Corpus
    as_of: date

    @classmethod
    async def open(
        cls,
        store: Store,
        embedder: Embedder,
        collection: str,
        rules: Rules,
        as_of: date,
        results: bool = False,
    ) -> Self:
        """The filters are applied here, before any search, so a narrow one still fills its k.

        `results`: with those of all debates' tools, which no other debate may cite.
        """
        stored = await store.read("documents/collection", collection=collection)
        if not stored:
            raise NotFound(
                f"There is no collection named {collection}. "
                "Name your documents with --docs PATH, or run `moot ingest PATH` first."
            )
        if not embedder.second:
            check_model(collection, stored[0]["model"], embedder)
        # Priors are searched together with the collection, so all need the same model.
        for name in (collection, *rules.priors_from) if embedder.automatic else ():
            embedder = embedder.for_languages((await listed(store, name))[0].languages)
        days = rules.max_age and min(rules.max_age * 365.25, as_of.toordinal() - 1)
        [reach] = await store.read(
            "documents/in_reach",
            collection=collection,
            results=results,
            scope=[tag.casefold() for tag in rules.scope],
            sources=[source.lower() for source in rules.sources],
            latest=as_of.isoformat(),
            earliest=(as_of - timedelta(days)).isoformat() if days else None,
        )
        ids, dates = reach["ids"], sorted(reach["dates"])
        corpus = Corpus(
            collection=collection,
            documents=len(ids),
            publishers=dict(Counter(sorted(reach["publishers"]))),
            earliest=dates[0] if dates else None,
            latest=dates[-1] if dates else None,
            undated=len(ids) - len(dates),
            embedding_model=embedder.model,
        )
        return cls(store, embedder, Reader(embedder.cache), ids, corpus, as_of)

    def asked(self, *texts: str) -> Self:
        """With the model that can read these questions too."""
        embedder = self.embedder.for_texts(texts)
        corpus = self.corpus.model_copy(update={"embedding_model": embedder.model})
        return replace(self, embedder=embedder, corpus=corpus)

    async def with_priors(self, rules: Rules) -> Self:
        """With the documents of the other collections that priors may come from."""
        others = [
            await self.open(self.store, self.embedder, name, rules, self.as_of)
            for name in dict.fromkeys(rules.priors_from)
        ]
        return replace(self, documents=[key for one in (self, *others) for key in one.documents])

    async def today(self, quote: Quote) -> Quote | None:
        """The same sentence in its document's current version, if that is in reach."""
        rows = await self.store.read(
            "anchors/successor", document=quote.document_id, text=quote.text, start=quote.start
        )
        found = (Quote.model_validate(row["quote"]) for row in rows)
        return next((now for now in found if now.document_id in self.documents), None)

    async def anchored(self, text: str, floor: float, in_full: bool) -> list[tuple[Hit, Row]]:
        """The sentences near `text` that an anchor stands on, each with that claim and debate.

        It starts from the sentences, so its cost does not grow with the number of debates.
        """
        near = {hit.quote.id: hit for hit in _hits(await self._retrieve(text, POOL, floor))}
        rows = await self.store.read("anchors/latest", sentences=list(near), in_full=in_full)
        return [(near[row["sentence"]], row) for row in rows]

    async def remembered(self, role: str, text: str, floor: float) -> Hits:
        """The sentences near `text` from which `role` has made anchors in earlier debates."""
        near = _hits(await self._retrieve(text, POOL, floor))
        ids = [hit.quote.id for hit in near]
        [row] = await self.store.read("anchors/remembered", sentences=ids, role=role)
        return tuple(hit for hit in near if hit.quote.id in row["sentences"])

    async def embed(self, texts: Sequence[str]) -> Vectors:
        return await asyncio.to_thread(self.embedder.embed, texts)

    async def nearest(self, text: str, k: int) -> Hits:
        return _hits(await self._retrieve(text, k))

    def search(self, focus: float | None) -> Search:
        floor = default_focus(self.embedder.model) if focus is None else focus
        return Search(self.store, self.embedder, self.documents, floor)

    async def evidence(self, statement: str, side: Side, focus: float | None, k: int) -> Hits:
        """The `k` sentences likeliest to settle `statement` for `side`."""
        aim: Aim = "support" if side == "for" else "refute"
        nodes = await self.search(focus).find(statement, aim, k)
        settling = Settling(reader=self.reader, aim=aim)
        ranked = await asyncio.to_thread(settling.postprocess_nodes, nodes, query_str=statement)
        return _hits(ranked)

    async def settled(
        self, case: side_order.Case, floor: float, k: int, among: Container[str], general: bool
    ) -> dict[Side, Hits]:
        """Each side's best `k` from `among`. With `general`, one on the subject's kind will do."""
        nodes, _ = await self._pool(case, floor, general)
        nodes = [node for node in nodes if side_order.quote_of(node).id in among]
        return {side: await self._for_side(nodes, case, side, k) for side in SIDES if nodes}

    async def arguments(self, case: side_order.Case, side: Side, floor: float, k: int) -> Retrieval:
        """The `k` sentences likeliest to argue for `side`. Both sides draw on one pool."""
        nodes, topic = await self._pool(case, floor)
        hits = await self._for_side(nodes, case, side, k) if nodes else ()
        return Retrieval(purpose=side, query=case.statement, hits=hits, unmet=topic.unmet)

    async def _pool(
        self, case: side_order.Case, floor: float, general: bool = False
    ) -> tuple[list[NodeWithScore], OnTopic]:
        nodes = await self._retrieve(case.question, POOL, floor)
        quotes = [side_order.quote_of(node) for node in nodes]
        topic = await asyncio.to_thread(on_topic, case.topic, quotes, self.embedder)
        admitted = [
            node
            for node, quote, kept in zip(nodes, quotes, topic.kept, strict=True)
            if (kept or (general and in_general(case.subject, quote.text))) and case.admits(quote)
        ]
        return admitted, topic

    async def _for_side(
        self, nodes: list[NodeWithScore], case: side_order.Case, side: Side, k: int
    ) -> Hits:
        leads = {s: (await self.embed(texts)).tolist() for s, texts in case.leads.items() if texts}
        ranked = {
            s: side_order.ForOneSide(case=case, side=s, leads=leads, as_of=self.as_of)(nodes)
            for s in SIDES
        }
        pool = {node.node_id for s in SIDES for node in ranked[s][:READ_FOR_A_SIDE]}
        own = [node for node in ranked[side] if node.node_id in pool]
        sign = case.sign if side == "for" else -case.sign
        leaning = side_order.Leaning(
            reader=self.reader,
            statement=case.statement,
            sign=sign,
            least=case.least_lean,
            of_help=bool(case.subject),
        )
        return _hits(side_order.Variety(k=k)(await asyncio.to_thread(leaning, own)))

    async def objections(self, cited: Quote, subject: str, floor: float, k: int) -> Hits:
        """What the source goes on to concede, if anything, then `k` that may contradict it."""
        [vector] = await self.embed([cited.text])
        await multilingual.complete(self.store, self.embedder, [cited.document_id])
        given = {"sentence": cited.id, "vector": vector.tolist(), "second": self.embedder.second}
        rows = await self.store.read("documents/following", k=FOLLOWING, **given)
        after = [_node(row) for row in rows if CONCEDES.search(row["quote"]["text"])][:1]
        others = [
            node
            for node in await self._retrieve(cited.text, COUNTER_POOL, floor)
            if not after or node.node_id != after[0].node_id
        ]
        against = counter_evidence.AgainstOneQuote(cited=cited, subject=subject, as_of=self.as_of)
        best = side_order.Variety(k=READ_AGAINST_A_CLAIM * k)(against(others))
        scored = await asyncio.to_thread(
            counter_evidence.Disagreeing(reader=self.reader, cited=cited), best
        )
        return _hits(after + side_order.Variety(k=k)(scored))

    async def _retrieve(self, text: str, k: int, floor: float = -1) -> list[NodeWithScore]:
        retriever = SentenceRetriever(self.store, self.embedder, self.documents, k)
        return [node for node in await retriever.aretrieve(text) if node.get_score() >= floor]


def _node(row: Row) -> NodeWithScore:
    quote = row["quote"]
    metadata = {"quote": quote, "cosine": row["score"]}
    node = TextNode(
        id_=quote["id"], text=quote["text"], embedding=row["embedding"], metadata=metadata
    )
    return NodeWithScore(node=node, score=row["score"])


def _hits(nodes: Sequence[NodeWithScore]) -> Hits:
    return tuple(
        Hit(
            quote=side_order.quote_of(node),
            score=round(node.metadata["cosine"], 4),
            lean=node.metadata.get("lean"),
            odds=node.metadata.get("odds"),
        )
        for node in nodes
    )
