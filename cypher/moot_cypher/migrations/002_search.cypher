// With no dimension named, one index serves collections of any model: it keeps each length apart.
CREATE VECTOR INDEX moot_sentence_vectors IF NOT EXISTS FOR (n:MootSentence) ON n.embedding
OPTIONS {indexConfig: {
  `vector.similarity_function`: 'cosine', `vector.quantization.enabled`: false,
  `vector.hnsw.m`: 16, `vector.hnsw.ef_construction`: 40
}};
// This analyzer stems English, leaves other words searchable and splits Chinese into characters.
CREATE FULLTEXT INDEX moot_sentence_words IF NOT EXISTS
FOR (n:MootSentence) ON EACH [n.text, n.title]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};
