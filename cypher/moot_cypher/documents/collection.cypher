MATCH (c:Collection {name: $collection}) RETURN c.model AS model
