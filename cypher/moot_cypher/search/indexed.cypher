// The index has no pre-filter, so `$fetch` is more than the caller needs.
WITH CASE WHEN $second THEN 'moot_second_vectors' ELSE 'moot_sentence_vectors' END AS name
CALL db.index.vector.queryNodes(name, $fetch, $vector) YIELD node AS s, score
MATCH (d:MootDocument)-[:HAS_SENTENCE]->(s:MootSentence) WHERE d.id IN $documents
WITH s ORDER BY score DESC, s.id LIMIT $k
RETURN collect(s.id) AS ids
