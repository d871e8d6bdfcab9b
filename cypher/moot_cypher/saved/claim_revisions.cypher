// Every revision of the claim $id, oldest first, with what was upheld against each.
MATCH path = (:MootClaim {id: $id})-[:REVISES*0..]-(c:MootClaim)
WHERE all(n IN nodes(path) WHERE n:MootClaim)
WITH DISTINCT c
MATCH (c)-[:SUPPORTED_BY]->(e:MootEvidence)
RETURN c.id AS claim, c.status AS status, c.text AS text, e.source AS source,
  COLLECT {
    MATCH (x:MootChallenge {status: 'upheld'})-[:TARGETS]->(c) RETURN x.reason ORDER BY x.id
  } AS upheld
ORDER BY c.round
