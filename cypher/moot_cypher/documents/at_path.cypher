MATCH (d:MootDocument {path: $path}) WHERE d.collection = $collection AND d.current
RETURN d.id AS id, d.file AS file
