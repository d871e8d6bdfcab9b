// Some of the sentences of retired versions, which would crowd the indexes. Run until none is left.
MATCH (:MootDocument {collection: $collection, current: false, stored: 0})
  -[:HAS_SENTENCE]->(s:MootSentence)
WITH s LIMIT $limit
DETACH DELETE s
RETURN count(*) AS done
