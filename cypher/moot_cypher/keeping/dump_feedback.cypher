MATCH (n:MootFeedback) WHERE n.id > $after
WITH n ORDER BY n.id LIMIT $limit
RETURN properties(n) AS record
