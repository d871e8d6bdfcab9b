// The latest debates with claims, each with the check of every challenge that it upheld.
MATCH (d:MootDebate) WHERE d.closed >= $since AND EXISTS { (d)-[:HAS_CLAIM]->(:MootClaim) }
  AND NOT EXISTS { (:MootDebate)-[:REFRESHES]->(d) }
WITH d ORDER BY d.closed DESC LIMIT $limit
MATCH (d)-[:HAS_CLAIM]->(c:MootClaim)
WITH d, avg(c.entropy) AS entropy
RETURN d.id AS id, d.question AS question, d.collection AS collection,
  entropy, COLLECT {
    MATCH (d)-[:HAS_CLAIM]->(:MootClaim)<-[:TARGETS]-(x:MootChallenge {status: 'upheld'})
    RETURN x.check
  } AS failed
ORDER BY d.closed
