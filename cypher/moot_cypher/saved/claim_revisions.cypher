// Every revision of the claim $id, oldest first, with what was upheld against each.
MATCH (:Claim {id: $id})-[:REVISES*0..]-(c:Claim)
WITH DISTINCT c
MATCH (c)-[:SUPPORTED_BY]->(e:Evidence)
RETURN c.id AS claim, c.status AS status, c.text AS text, e.source AS source,
  [(x:Challenge {status: 'upheld'})-[:TARGETS]->(c) | x.reason] AS upheld
ORDER BY c.round
