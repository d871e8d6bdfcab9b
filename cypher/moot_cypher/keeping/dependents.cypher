// The debates that carry on this one, or one of its claims.
CALL () {
  MATCH (d:MootDebate {parent: $debate})
  RETURN d, 'is a new version of it' AS how
  UNION
  MATCH (c:MootClaim) WHERE c.prior STARTS WITH $debate + '-'
  MATCH (d:MootDebate {id: c.debate}) WHERE coalesce(d.parent, '') <> $debate
  RETURN d, 'took a prior from it' AS how
}
RETURN d.id AS id, d.question AS question, how ORDER BY id
