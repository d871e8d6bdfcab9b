// What the report says of the documents at or under a path.
MATCH (d:MootDocument {collection: $collection, current: true})
WHERE (d.file = $root OR d.file STARTS WITH $root + '/')
  AND coalesce(d.original, d.note, d.left_out, d.taken) IS NOT NULL
RETURN d {.path, .original, .note, .left_out, .taken, .title, .publisher, .date} AS document
ORDER BY d.path
