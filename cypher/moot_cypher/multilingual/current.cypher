MATCH (d:MootDocument {collection: $collection, current: true})
RETURN collect(d.id) AS ids
