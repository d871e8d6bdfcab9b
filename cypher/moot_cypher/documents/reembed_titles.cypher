// The last step for these documents, so the cursor moves past them.
MATCH (c:MootCollection {name: $collection})
SET c.updated = timestamp()
WITH c WHERE c.target = $model
SET c.cursor = $rows[-1].id
WITH c
CALL () {
  UNWIND $rows AS row
  MATCH (d:MootDocument {id: row.id})
  CALL db.create.setNodeVectorProperty(d, 'title_embedding', row.embedding)
}
RETURN c.name AS name
