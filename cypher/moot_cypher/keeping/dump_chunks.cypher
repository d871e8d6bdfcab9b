MATCH (n:MootOriginalChunk) WHERE n.id > $after AND EXISTS { (:MootOriginal {id: n.original}) }
WITH n ORDER BY n.id LIMIT $limit
RETURN properties(n) AS record
