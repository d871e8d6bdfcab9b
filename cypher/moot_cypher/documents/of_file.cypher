MATCH (d:MootDocument {collection: $collection, current: true}) WHERE d.file ENDS WITH $end
RETURN d.id AS id
