// Puts these documents out of reach, and takes some of their sentences. Run until none is left.
MATCH (d:MootDocument) WHERE d.id IN $ids
SET d.current = false, d.stored = 0, d.restoring = null
WITH collect(d) AS documents, collect(DISTINCT d.collection) AS collections
CALL (collections) {
  MATCH (c:MootCollection) WHERE c.name IN collections
  SET c.revision = randomUUID()
}
UNWIND documents AS d
MATCH (d)-[:HAS_SENTENCE]->(s:MootSentence)
WITH s LIMIT $limit
DETACH DELETE s
RETURN count(*) AS done
