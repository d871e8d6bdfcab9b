MATCH (d:Document {collection: $collection, current: true})
RETURN collect(d.id) AS ids
