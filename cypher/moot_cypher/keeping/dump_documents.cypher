// The multilingual vectors are left out: a search makes them again.
MATCH (n:MootDocument) WHERE n.id > $after
WITH n ORDER BY n.id LIMIT $limit
RETURN n {.*, second_title_embedding: null} AS record
