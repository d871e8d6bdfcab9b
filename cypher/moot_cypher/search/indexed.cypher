// The index has no pre-filter, so `$fetch` is more than the caller needs.
CALL db.index.vector.queryNodes('moot_sentence_vectors', $fetch, $vector) YIELD node AS s, score
MATCH (d:MootDocument)-[:HAS_SENTENCE]->(s:MootSentence) WHERE d.id IN $documents
WITH s ORDER BY score DESC, s.id LIMIT $k
RETURN collect(s.id) AS ids
