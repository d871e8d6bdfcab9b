// Deletes some of the graph. A node that still has another's link keeps its id and own label.
MATCH (n:MootDebate|MootRole|MootClaim|MootPrecondition|MootChallenge|MootConclusion|MootEvidence
  |MootIssue|MootOption|MootFinding|MootMemoSentence)
WHERE size(keys(n)) > 1 OR size(labels(n)) > 1
WITH n LIMIT $limit
CALL (n) {
  MATCH (n)-[link]-(
    :MootDebate|MootRole|MootClaim|MootPrecondition|MootChallenge|MootConclusion|MootEvidence
      |MootIssue|MootOption|MootFinding|MootMemoSentence|MootDocument
  ) WHERE type(link) IN $links
  DELETE link
}
WITH n, [label IN labels(n) WHERE NOT label STARTS WITH 'Moot'] AS others
SET n = {id: n.id}
REMOVE n:$(others)
WITH n, COUNT { (n)--() } AS held
FOREACH (_ IN CASE held WHEN 0 THEN [1] ELSE [] END | DETACH DELETE n)
WITH count(*) AS done
// In the same transaction, so that whatever an interruption leaves is merged again.
CALL (done) {
  MATCH (d:MootDebate) WHERE done > 0 AND d.watermark IS NOT NULL
  REMOVE d.watermark
}
CALL () {
  MATCH (log:MootLog) WHERE log.unmerged IS NULL
  SET log.unmerged = true
}
RETURN done
