// The preconditions that most conclusions rest on. Those worded alike count as one.
MATCH (d:Debate)-[:CONCLUDED]->(k:Conclusion) WHERE NOT EXISTS { ()-[:REFRESHES]->(d) }
MATCH (k)-[:DEPENDS_ON*1..]->(:Claim)-[:ASSUMES]->(p:Precondition {essential: true})
RETURN toLower(p.text) AS precondition, count(DISTINCT k) AS conclusions,
  count(DISTINCT d) AS debates
ORDER BY conclusions DESC, precondition LIMIT 100
