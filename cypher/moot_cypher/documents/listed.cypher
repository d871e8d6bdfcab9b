MATCH (d:MootDocument {collection: $collection, current: true}) WHERE d.path > $after
RETURN d.path AS path, d.title AS title, d.publisher AS publisher, d.date AS date,
  d.stored AS sentences, d.taken AS taken
ORDER BY path LIMIT $limit
