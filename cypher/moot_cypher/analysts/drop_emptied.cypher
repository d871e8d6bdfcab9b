// What no merge has filled again. While a log cannot be merged, its nodes may be among them.
MATCH (n:MootDebate|MootRole|MootClaim|MootPrecondition|MootChallenge|MootConclusion|MootEvidence
  |MootIssue|MootOption|MootFinding|MootMemoSentence)
WHERE size(keys(n)) <= 1 AND NOT EXISTS {
  MATCH (log:MootLog) WHERE NOT EXISTS { MATCH (d:MootDebate {id: log.id}) WHERE d.watermark >= 0 }
}
WITH n LIMIT $limit
DETACH DELETE n
RETURN count(*) AS done
