// A debate's closed later versions, the newest last. A log's key tells an objection from a refresh.
MATCH path = (later:MootDebate)-[:REFRESHES*]->(:MootDebate {id: $debate})
WHERE later.closed IS NOT NULL
RETURN later.id AS id, coalesce(later.outcome, later.verdict) AS result,
  all(step IN nodes(path)[..-1] WHERE EXISTS {
    MATCH (log:MootLog {id: step.id}) WHERE log.key STARTS WITH $objection
  }) AS objection,
  COLLECT { MATCH (later)-[:HAS_CLAIM]->(c:MootClaim {status: 'anchor'}) RETURN c.id } AS anchors
ORDER BY later.closed, later.id
