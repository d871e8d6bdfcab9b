MATCH (d:MootDocument)-[:HAS_SENTENCE]->(s:MootSentence) WHERE d.id IN $documents
WITH s ORDER BY vector.similarity.cosine(s.embedding, $vector) DESC, d.path, s.start LIMIT $k
RETURN collect(s.id) AS ids
