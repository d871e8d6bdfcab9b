// From each conclusion down to its quotes. $id is a debate's or a conclusion's id, or its start.
MATCH (k:MootConclusion) WHERE k.id STARTS WITH $id
MATCH path = (k)-[:DEPENDS_ON*1..]->(c:MootClaim)
WHERE all(n IN tail(nodes(path)) WHERE n:MootClaim)
WITH k, c, min(length(path)) AS depth
MATCH (c)-[:SUPPORTED_BY]->(e:MootEvidence)
RETURN k.text AS conclusion, depth, c.id AS claim, c.text AS text,
  COLLECT { MATCH (c)-[:ASSUMES]->(p:MootPrecondition) RETURN p.text ORDER BY p.id } AS preconditions,
  c.prior AS prior, e.text AS quote, e.speaker AS speaker, e.source AS source, e.page AS page,
  e.fingerprint AS fingerprint
ORDER BY k.id, depth, c.round
