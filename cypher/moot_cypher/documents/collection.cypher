MATCH (c:MootCollection {name: $collection}) RETURN c.model AS model
