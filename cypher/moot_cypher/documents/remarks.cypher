// The documents at or under a path that are copies, or were read only in part.
MATCH (d:MootDocument {collection: $collection, current: true})
WHERE (d.file = $root OR d.file STARTS WITH $root + '/')
  AND (d.original IS NOT NULL OR d.note IS NOT NULL)
RETURN d.path AS path, d.original AS original, d.note AS note ORDER BY path
