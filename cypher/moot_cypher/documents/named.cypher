// The documents that a user may mean by a path under a collection, or by a file.
MATCH (d:MootDocument) WHERE d.collection = coalesce($collection, d.collection)
  AND (d.path = $path OR d.file = $file) AND d.text IS NOT NULL
RETURN DISTINCT d.collection AS collection, d.path AS path ORDER BY collection, path
