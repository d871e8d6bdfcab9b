// A collection that holds no vector yet takes any model.
MERGE (c:MootCollection {name: $collection})
SET c:Collection, c.updated = timestamp()
WITH c, NOT EXISTS { MATCH (d:MootDocument {collection: $collection}) WHERE d.stored > 0 } AS empty
SET c += CASE WHEN empty THEN {model: $model, backend: $backend, target: null} ELSE {} END
RETURN c.model AS model
