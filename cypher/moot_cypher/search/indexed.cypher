// The index has no pre-filter, so `$fetch` is more than the caller needs.
CALL db.index.vector.queryNodes('sentence_vectors', $fetch, $vector) YIELD node AS s, score
MATCH (d:Document)-[:HAS_SENTENCE]->(s) WHERE d.id IN $documents
WITH s ORDER BY score DESC, s.id LIMIT $k
RETURN collect(s.id) AS ids
