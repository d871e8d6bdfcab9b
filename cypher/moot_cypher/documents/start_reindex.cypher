// Without a model the collection refuses searches and ingestion, so mixed vectors are never used.
// A run towards the same model goes on after the last document that was finished.
MATCH (c:MootCollection {name: $collection})
SET c.updated = timestamp()
SET c.cursor = CASE WHEN c.target = $model THEN c.cursor ELSE '' END
SET c.target = $model, c.model = null
RETURN COLLECT {
  MATCH (d:MootDocument {collection: $collection}) WHERE d.stored > 0 AND d.id > c.cursor
  RETURN d {.id, .title, .stored} ORDER BY d.id
} AS documents
