// The multilingual model's vectors are as long as the English ones, so they need their own index.
CREATE VECTOR INDEX moot_second_vectors IF NOT EXISTS FOR (n:MootSentence) ON n.second_embedding
OPTIONS {indexConfig: {
  `vector.similarity_function`: 'cosine', `vector.quantization.enabled`: false,
  `vector.hnsw.m`: 16, `vector.hnsw.ef_construction`: 40
}};
