MATCH (c:Collection {name: $collection})
OPTIONAL MATCH (r:Retraction {collection: $collection})
DELETE r, c
