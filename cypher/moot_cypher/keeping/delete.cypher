// One transaction. Evidence stays while another debate cites it.
CALL () {
  MATCH (n:Debate {id: $debate}) RETURN n
  UNION MATCH (n:Role) WHERE n.id STARTS WITH $debate + '-' RETURN n
  UNION MATCH (n:Claim) WHERE n.id STARTS WITH $debate + '-' RETURN n
  UNION MATCH (n:Precondition) WHERE n.id STARTS WITH $debate + '-' RETURN n
  UNION MATCH (n:Challenge) WHERE n.id STARTS WITH $debate + '-' RETURN n
  UNION MATCH (n:Conclusion) WHERE n.id STARTS WITH $debate + '-' RETURN n
}
WITH n, [(n)-->(e:Evidence) | e] AS cited
DETACH DELETE n
WITH collect(cited) AS lists
CALL (lists) {
  UNWIND lists AS cited
  UNWIND cited AS e
  WITH DISTINCT e WHERE NOT EXISTS { ()-->(e) }
  DETACH DELETE e
}
CALL () {
  MATCH (turn:Turn {debate: $debate}) DELETE turn
}
CALL () {
  MATCH (said:Feedback {debate: $debate}) DELETE said
}
MATCH (log:Log {id: $debate})
OPTIONAL MATCH (log)-[:INBOX]->(request:Request)
DETACH DELETE request, log
