// No row if the copies are linked as of this revision. The oldest document comes first.
MATCH (c:MootCollection {name: $collection}) WHERE c.revision <> coalesce(c.compared, '')
RETURN c.revision AS revision, COLLECT {
  MATCH (d:MootDocument {collection: $collection, current: true}) WHERE d.file <> d.id
  WITH d ORDER BY d.date, d.publisher, size(d.path), d.path, d.id
  RETURN d {.id, .sketch}
} AS documents
