// The files whose documents an earlier release read.
MATCH (d:MootDocument {collection: $collection, current: true})
WHERE coalesce(d.reading, 0) < $reading AND d.file IS NOT NULL
RETURN d.file AS file, min(d.path) AS path ORDER BY file
