// Without `$names`, all of the collection's. `sweep` takes their chunks.
MATCH (o:MootOriginal {collection: $collection}) WHERE $names IS NULL OR o.name IN $names
DETACH DELETE o
