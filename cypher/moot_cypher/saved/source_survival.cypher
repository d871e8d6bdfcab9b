// Sources by how often the claims made from them survive. A prior does not count again.
MATCH (d:MootDebate)-[:HAS_CLAIM]->(c:MootClaim)-[:SUPPORTED_BY]->(e:MootEvidence)
WHERE d.closed IS NOT NULL AND c.prior IS NULL AND c.side IS NOT NULL
WITH coalesce(e.origin, e.publisher, e.source) AS source, count(c) AS claims,
  count(CASE c.status WHEN 'anchor' THEN 1 END) AS survived
RETURN source, claims, survived, round(1.0 * survived / claims, 2) AS rate
ORDER BY rate DESC, claims DESC, source LIMIT 1000
