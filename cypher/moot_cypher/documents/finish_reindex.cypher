MATCH (c:MootCollection {name: $collection})
SET c.updated = timestamp()
WITH c WHERE c.target = $model
SET c.model = $model, c.backend = $backend, c.revision = randomUUID()
REMOVE c.target, c.cursor
RETURN c.name AS name
