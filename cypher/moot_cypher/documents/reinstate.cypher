MATCH (r:MootRetraction {collection: $collection, path: $path}) DETACH DELETE r
