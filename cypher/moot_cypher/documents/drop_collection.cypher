MATCH (c:MootCollection {name: $collection})
OPTIONAL MATCH (r:MootRetraction {collection: $collection})
DETACH DELETE r, c
