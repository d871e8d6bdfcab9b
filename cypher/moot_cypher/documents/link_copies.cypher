// `origin` is what a copy's quotes give as their source.
MATCH (c:Collection {name: $collection})
SET c.compared = $revision
WITH c
CALL () {
  MATCH (d:Document {collection: $collection}) WHERE d.origin IS NOT NULL
  REMOVE d.origin, d.original
}
UNWIND $rows AS row
MATCH (copy:Document {id: row.id})
MATCH (original:Document {id: row.original})
SET copy.origin = coalesce(original.publisher, original.path), copy.original = original.path
