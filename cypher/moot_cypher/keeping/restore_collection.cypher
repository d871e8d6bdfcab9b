// The last step, so that nothing searches a document whose sentences are not all in.
MERGE (c:MootCollection {name: $record.name})
SET c:Collection, c.model = $record.model, c.backend = $record.backend, c.revision = randomUUID()
WITH c
MATCH (d:MootDocument {collection: c.name}) WHERE d.restoring IS NOT NULL
SET d.current = true, d.stored = d.restoring
REMOVE d.restoring
RETURN count(d) AS documents
