// A document that a debate cited stays, without its text, as the end of its Evidence's link.
MATCH (d:MootDocument {collection: $collection, current: false}) WHERE d.text IS NOT NULL
WITH d LIMIT $limit
REMOVE d.text, d.sketch, d.title_embedding
WITH d, EXISTS { (:MootEvidence)-[:FROM]->(d) } AS cited
FOREACH (_ IN CASE WHEN cited THEN [] ELSE [1] END | DETACH DELETE d)
RETURN count(*) AS done
