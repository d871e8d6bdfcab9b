// The sentences among these that stood when a role last claimed them, and have not fallen since.
UNWIND $sentences AS id
CALL (id) {
  CALL (id) {
    MATCH (c:MootClaim) WHERE c.quote = id AND c.ruled IS NOT NULL
      AND (c.overturned OR EXISTS { (:MootRole {name: $role})-[:ASSERTED]->(c) })
    RETURN c
    UNION
    MATCH (c:MootFinding) WHERE c.quote = id AND c.ruled IS NOT NULL AND (c.overturned
      OR EXISTS { (:MootRole {name: $role})-[:ASSERTED]->(:MootClaim)-[:RESTS_ON]->(c) })
    RETURN c
  }
  RETURN c ORDER BY c.ruled DESC LIMIT 1
}
WITH id, c WHERE NOT c.overturned
RETURN collect(id) AS sentences
