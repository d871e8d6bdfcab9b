// Matches arrive best first, so the limit is reached only by those that pass the filter.
CALL db.index.fulltext.queryNodes('moot_sentence_words', $query) YIELD node AS s, score
MATCH (d:MootDocument)-[:HAS_SENTENCE]->(s:MootSentence) WHERE d.id IN $documents
WITH s, score LIMIT $k
RETURN collect([s.id, score]) AS matches
