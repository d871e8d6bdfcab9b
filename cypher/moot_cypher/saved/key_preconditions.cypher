// The preconditions that most conclusions rest on. Those worded alike count as one.
MATCH (d:MootDebate)-[:CONCLUDED]->(k:MootConclusion)
WHERE NOT EXISTS { (:MootDebate)-[:REFRESHES]->(d) }
MATCH path = (k)-[:DEPENDS_ON*1..]->(c:MootClaim)
WHERE all(n IN tail(nodes(path)) WHERE n:MootClaim)
MATCH (c)-[:ASSUMES]->(p:MootPrecondition {essential: true})
RETURN toLower(p.text) AS precondition, count(DISTINCT k) AS conclusions,
  count(DISTINCT d) AS debates
ORDER BY conclusions DESC, precondition LIMIT 100
