"""LlamaIndex's own retrievers, in memory, over the sentences and vectors that moot stored."""

import numpy as np
from llama_index.core import VectorStoreIndex
from llama_index.core.embeddings import BaseEmbedding
from llama_index.core.retrievers import BaseRetriever
from llama_index.core.schema import TextNode
from llama_index.retrievers.bm25 import BM25Retriever

import moot
from moot_knowledge.models.embeddings import Embedder

STORED = """MATCH (d:Document {collection: $collection, current: true})-[:HAS_SENTENCE]->(s)
RETURN d.path AS record, d.title AS title, s.text AS text, s.embedding AS vector"""


class SameModel(BaseEmbedding):
    embedder: Embedder

    def _get_text_embedding(self, text: str) -> list[float]:
        return list(self.embedder.embed([text])[0].tolist())

    def _get_query_embedding(self, query: str) -> list[float]:
        return self._get_text_embedding(query)

    async def _aget_query_embedding(self, query: str) -> list[float]:
        return self._get_text_embedding(query)


async def baselines(session: moot.Session, collection: str, k: int) -> dict[str, BaseRetriever]:
    index = VectorStoreIndex([], embed_model=SameModel(embedder=session.embedder))
    bare, titled, vectors = [], [], {}
    async with session.engine.store.driver.session() as neo4j:
        async for record, title, text, vector in await neo4j.run(STORED, collection=collection):
            given = {"text": text, "metadata": {"record": record, "title": title}}
            bare.append(TextNode(**given, excluded_embed_metadata_keys=["record", "title"]))
            titled.append(TextNode(**given, excluded_embed_metadata_keys=["record"]))
            vectors[bare[-1].node_id] = np.array(vector)
    index.insert_nodes([node.model_copy(update={"embedding": [0.0]}) for node in bare])
    # As lists, its store would convert every vector for every query: the same hits, more slowly.
    index.vector_store.data.embedding_dict.update(vectors)  # type: ignore[attr-defined]
    return {
        "LlamaIndex dense": index.as_retriever(similarity_top_k=k),
        "LlamaIndex BM25": BM25Retriever(bare, similarity_top_k=k),
        "LlamaIndex BM25, with titles": BM25Retriever(titled, similarity_top_k=k),
    }
