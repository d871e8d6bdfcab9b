// `origin` is what a copy's quotes give as their source.
MATCH (c:MootCollection {name: $collection})
SET c.compared = $revision
WITH c
CALL () {
  MATCH (d:MootDocument {collection: $collection}) WHERE d.origin IS NOT NULL
  REMOVE d.origin, d.original
}
UNWIND $rows AS row
MATCH (copy:MootDocument {id: row.id})
MATCH (original:MootDocument {id: row.original})
SET copy.origin = coalesce(original.publisher, original.path), copy.original = original.path
