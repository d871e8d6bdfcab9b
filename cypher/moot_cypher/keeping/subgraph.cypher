// One debate's nodes and the evidence that they cite, each with the edges that leave it.
// An edge of another type, or to another's node, is not moot's.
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
UNWIND [n] + [(n)-[:SUPPORTED_BY|LIMITED_BY]->(e:MootEvidence) | e] AS node
WITH DISTINCT node
RETURN collect([
  labels(node), properties(node), [
    (node)-[r]->(
      end:MootDebate|MootRole|MootClaim|MootPrecondition|MootChallenge|MootConclusion|MootEvidence
        |MootIssue|MootOption|MootFinding|MootMemoSentence|MootDocument
    ) WHERE type(r) IN $links | [type(r), end.id, properties(r)]
  ]
]) AS nodes
