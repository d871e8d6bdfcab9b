// For each row, the sentences nearest to its vector in its own documents, and in all the others.
// A list comes back short where its own are too long to score whole, or the index finds too few.
WITH CASE WHEN $second THEN 'moot_second_vectors' ELSE 'moot_sentence_vectors' END AS name
UNWIND $rows AS row
WITH name, row, COLLECT { MATCH (d:MootDocument) WHERE d.id IN row.own RETURN d } AS own
WITH name, row, own, reduce(n = 0, d IN own | n + COUNT { (d)-[:HAS_SENTENCE]->(:MootSentence) }) AS sentences
RETURN COLLECT {
  UNWIND CASE WHEN sentences <= $most THEN own ELSE [] END AS d
  MATCH (d)-[:HAS_SENTENCE]->(s:MootSentence)
  WITH d, s, CASE WHEN $second THEN s.second_embedding ELSE s.embedding END AS vector
  RETURN s.id ORDER BY vector.similarity.cosine(vector, row.vector) DESC, d.path, s.start
}[..row.k] AS own, COLLECT {
  CALL db.index.vector.queryNodes(name, $fetch, row.vector) YIELD node AS s, score
  MATCH (d:MootDocument)-[:HAS_SENTENCE]->(s:MootSentence)
  WHERE d.id IN $documents AND NOT d.id IN row.own
  WITH d, s ORDER BY score DESC, s.id LIMIT $k
  WITH d, s, CASE WHEN $second THEN s.second_embedding ELSE s.embedding END AS vector
  RETURN s.id ORDER BY vector.similarity.cosine(vector, row.vector) DESC, d.path, s.start
} AS others
