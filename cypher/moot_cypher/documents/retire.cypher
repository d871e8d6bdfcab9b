MATCH (d:Document) WHERE d.id IN $ids
SET d.current = false
