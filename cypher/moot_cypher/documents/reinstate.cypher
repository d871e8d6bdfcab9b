MATCH (r:Retraction {collection: $collection, path: $path}) DELETE r
