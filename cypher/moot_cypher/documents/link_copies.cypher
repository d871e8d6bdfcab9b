// `origin` is the source that quotes count as: a copy's original, or a journal's paper itself.
MATCH (c:MootCollection {name: $collection})
SET c.compared = $revision
WITH c
CALL () {
  MATCH (d:MootDocument {collection: $collection}) WHERE d.origin IS NOT NULL OR d.paper
  SET d.origin = CASE WHEN d.paper THEN d.path END, d.original = null
}
UNWIND $rows AS row
MATCH (copy:MootDocument {id: row.id})
MATCH (original:MootDocument {id: row.original})
SET copy.original = original.path,
  copy.origin = coalesce(CASE WHEN original.paper IS NULL THEN original.publisher END, original.path)
// A finding counts by its document unless it has an origin, so the original must share its copies'.
SET original.origin = copy.origin
