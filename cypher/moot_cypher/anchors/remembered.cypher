// The sentences among these that a role's newest claim on them made an anchor of.
UNWIND $sentences AS id
CALL (id) {
  MATCH (c:MootClaim) WHERE c.quote = id AND c.ruled IS NOT NULL
    AND (c.overturned OR EXISTS { (:MootRole {name: $role})-[:ASSERTED]->(c) })
  RETURN c ORDER BY c.ruled DESC LIMIT 1
}
WITH id, c WHERE NOT c.overturned
RETURN collect(id) AS sentences
