MATCH (n:MootSentence) WHERE n.id > $after
WITH n ORDER BY n.id LIMIT $limit
RETURN n {.*, second_embedding: null} AS record
