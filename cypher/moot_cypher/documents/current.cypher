MATCH (d:Document {collection: $collection, root: $root, current: true})
RETURN d.id AS id, d.path AS path
