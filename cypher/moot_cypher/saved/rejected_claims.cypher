// How many claims were rejected.
MATCH (p:Claim) WHERE p.status = 'rejected' RETURN count(p) AS rejected
