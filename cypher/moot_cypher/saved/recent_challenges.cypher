// How many challenges a Skeptic raised in the last five minutes.
MATCH (p:MootClaim)-[r:CHALLENGED]-(s:MootRole)
WHERE s:Skeptic AND r.timestamp > timestamp() - 300000
RETURN count(r) AS challenges
