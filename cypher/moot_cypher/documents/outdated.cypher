// The files whose documents an earlier release read. Tool results have no file to read again.
MATCH (d:MootDocument {collection: $collection, current: true})
WHERE coalesce(d.reading, 0) < $reading AND d.file IS NOT NULL
RETURN d.file AS file, min(d.path) AS path, count(*) AS documents ORDER BY file
