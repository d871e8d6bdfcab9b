MATCH (d:MootDocument {collection: $collection}) WHERE d.stored > 0
WITH d LIMIT $limit
SET d.current = false, d.stored = 0
RETURN count(*) AS done
