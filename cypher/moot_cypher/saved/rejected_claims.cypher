// How many claims were rejected.
MATCH (p:MootClaim) WHERE p.status = 'rejected' RETURN count(p) AS rejected
