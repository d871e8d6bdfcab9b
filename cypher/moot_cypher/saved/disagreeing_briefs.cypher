// Where two current briefs disagree: on one question, on one issue, or on whether a quote stands.
MATCH (d:MootDebate)
WHERE d.closed IS NOT NULL AND NOT EXISTS { (:MootDebate {status: 'complete'})-[:REFRESHES]->(d) }
CALL (d) {
  RETURN 'question' AS kind, d.question AS subject, d.protocol AS within,
    d.verdict + coalesce(': ' + d.choice, '') AS says
  UNION
  // A direction is about the motion or the leading option, so only the same one's are compared.
  MATCH (d)-[:HAS_ISSUE]->(i:MootIssue) WHERE i.direction <> 'not studied'
  OPTIONAL MATCH (d)-[:HAS_OPTION]->(leader:MootOption {rank: 1})
  RETURN 'issue' AS kind, i.text AS subject, d.proposition + coalesce(leader.text, '') AS within,
    i.direction AS says
  UNION
  MATCH (d)-[:HAS_FINDING]->(f:MootFinding)-[:SUPPORTED_BY]->(e:MootEvidence)
  WHERE f.status IN ['stands', 'rejected']
  WITH e, max(f.status) AS says
  RETURN 'quote' AS kind, e.text AS subject, e.id AS within, says
}
// The newest brief speaks for those that say the same.
WITH d, kind, subject, toLower(within + ' ' + subject) AS point, says ORDER BY d.closed DESC, d.id
WITH kind, point, says, head(collect({debate: d.id, subject: subject, says: says})) AS view
WITH kind, point, collect(view) AS views WHERE size(views) > 1
UNWIND views AS one
UNWIND views AS other
WITH kind, one, other WHERE one.says < other.says
RETURN kind, one.subject AS subject, one.debate AS debate, one.says AS says,
  other.debate AS other_debate, other.says AS other_says
ORDER BY kind, subject, says, other_says LIMIT 1000
