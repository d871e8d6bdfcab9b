// How many challenges a Skeptic raised in the last five minutes.
MATCH (p:Claim)-[r:CHALLENGED]-(s:Skeptic) WHERE r.timestamp > timestamp() - 300000
RETURN count(r) AS challenges
