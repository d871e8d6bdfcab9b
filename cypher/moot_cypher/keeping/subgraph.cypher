// One debate's nodes and the evidence that they cite, each with the edges that leave it.
CALL () {
  MATCH (n:Debate {id: $debate}) RETURN n
  UNION MATCH (n:Role) WHERE n.id STARTS WITH $debate + '-' RETURN n
  UNION MATCH (n:Claim) WHERE n.id STARTS WITH $debate + '-' RETURN n
  UNION MATCH (n:Precondition) WHERE n.id STARTS WITH $debate + '-' RETURN n
  UNION MATCH (n:Challenge) WHERE n.id STARTS WITH $debate + '-' RETURN n
  UNION MATCH (n:Conclusion) WHERE n.id STARTS WITH $debate + '-' RETURN n
}
UNWIND [n] + [(n)-->(e:Evidence) | e] AS node
WITH DISTINCT node
RETURN collect([
  labels(node), properties(node), [(node)-[r]->(end) | [type(r), end.id, properties(r)]]
]) AS nodes
