MATCH (d:MootDocument)-[:HAS_SENTENCE]->(s:MootSentence) WHERE d.id IN $documents
WITH d, s, CASE WHEN $second THEN s.second_embedding ELSE s.embedding END AS own
WITH s ORDER BY vector.similarity.cosine(own, $vector) DESC, d.path, s.start LIMIT $k
RETURN collect(s.id) AS ids
