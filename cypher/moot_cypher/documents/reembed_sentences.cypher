MATCH (c:MootCollection {name: $collection})
SET c.updated = timestamp()
WITH c WHERE c.target = $model
CALL () {
  UNWIND $rows AS row
  MATCH (s:MootSentence {id: row.id})
  CALL db.create.setNodeVectorProperty(s, 'embedding', row.embedding)
}
RETURN c.name AS name
