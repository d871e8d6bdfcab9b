// Nodes that no debate accounts for.
CALL () {
  MATCH (n:MootDebate|MootRole|MootClaim|MootPrecondition|MootChallenge|MootConclusion
    |MootIssue|MootOption|MootFinding|MootMemoSentence)
  WHERE NOT EXISTS { (:MootLog {id: split(toStringOrNull(n.id), '-')[0]}) }
  RETURN 'graph' AS part,
    [label IN labels(n) WHERE label STARTS WITH 'Moot' | substring(label, 4)][0] AS label,
    coalesce(n.id, 'without an id') AS id
  UNION
  MATCH (n:MootEvidence)
  WHERE NOT EXISTS {
    (:MootFinding|MootClaim|MootPrecondition|MootChallenge)-[:SUPPORTED_BY|LIMITED_BY]->(n)
  }
  RETURN 'graph' AS part, 'Evidence' AS label, coalesce(n.id, 'without an id') AS id
  UNION
  MATCH (n:MootTurn {seq: 0}) WHERE NOT EXISTS { (:MootLog {id: n.debate}) }
  RETURN 'log' AS part, 'Turn' AS label, n.debate AS id
}
RETURN part, label, id LIMIT $limit
