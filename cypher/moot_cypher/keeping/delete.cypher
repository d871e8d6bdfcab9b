// One transaction. Evidence stays while another debate cites it.
CALL () {
  MATCH (n:MootDebate {id: $debate}) RETURN n
  UNION MATCH (n:MootRole) WHERE n.id STARTS WITH $debate + '-' RETURN n
  UNION MATCH (n:MootClaim) WHERE n.id STARTS WITH $debate + '-' RETURN n
  UNION MATCH (n:MootPrecondition) WHERE n.id STARTS WITH $debate + '-' RETURN n
  UNION MATCH (n:MootChallenge) WHERE n.id STARTS WITH $debate + '-' RETURN n
  UNION MATCH (n:MootConclusion) WHERE n.id STARTS WITH $debate + '-' RETURN n
  UNION MATCH (n:MootIssue) WHERE n.id STARTS WITH $debate + '-' RETURN n
  UNION MATCH (n:MootOption) WHERE n.id STARTS WITH $debate + '-' RETURN n
  UNION MATCH (n:MootFinding) WHERE n.id STARTS WITH $debate + '-' RETURN n
  UNION MATCH (n:MootMemoSentence) WHERE n.id STARTS WITH $debate + '-' RETURN n
}
WITH n, [(n)-->(e:MootEvidence) | e] AS cited
DETACH DELETE n
WITH collect(cited) AS lists
CALL (lists) {
  UNWIND lists AS cited
  UNWIND cited AS e
  WITH DISTINCT e
  WHERE NOT EXISTS {
    (:MootFinding|MootClaim|MootPrecondition|MootChallenge)-[:SUPPORTED_BY|LIMITED_BY]->(e)
  }
  DETACH DELETE e
}
CALL () {
  MATCH (turn:MootTurn {debate: $debate}) DETACH DELETE turn
}
CALL () {
  MATCH (said:MootFeedback {debate: $debate}) DETACH DELETE said
}
CALL () {
  MATCH (heard:MootFeedback {id: 'objection/' + $debate}) DETACH DELETE heard
}
MATCH (log:MootLog {id: $debate})
OPTIONAL MATCH (log)-[:INBOX]->(request:MootRequest)
DETACH DELETE request, log
