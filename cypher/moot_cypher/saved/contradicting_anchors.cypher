// Anchors of different debates on two quotes that a referee found to contradict each other.
MATCH (one:MootEvidence)<-[:SUPPORTED_BY]-(:MootClaim)
  <-[:TARGETS]-(x:MootChallenge {ground: 'contradiction'})
WHERE x.caveat OR x.status = 'upheld'
MATCH (x)-[:SUPPORTED_BY]->(other:MootEvidence)
WITH DISTINCT CASE WHEN one.id < other.id THEN [one, other] ELSE [other, one] END AS pair
WITH pair[0] AS first, pair[1] AS second
CALL (first, second) {
  MATCH (first)<-[:SUPPORTED_BY]-(a:MootClaim {status: 'anchor'})
  MATCH (second)<-[:SUPPORTED_BY]-(b:MootClaim {status: 'anchor'})
  WHERE a.debate <> b.debate
  RETURN a, b LIMIT 1
}
RETURN a.id AS anchor, a.text AS text, first.source AS source,
  b.id AS other_anchor, b.text AS other_text, second.source AS other_source
ORDER BY anchor, other_anchor
