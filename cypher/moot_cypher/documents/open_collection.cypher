MERGE (c:Collection {name: $collection})
  ON CREATE SET c.model = $model, c.backend = $backend
RETURN c.model AS model
