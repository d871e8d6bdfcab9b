// What the current briefs answer on each issue that has every word of $text, or whose question has.
MATCH (d:MootDebate)-[:HAS_ISSUE]->(i:MootIssue)
WHERE d.closed IS NOT NULL AND NOT EXISTS { (:MootDebate {status: 'complete'})-[:REFRESHES]->(d) }
  AND all(word IN split(toLower($text), ' ') WHERE toLower(i.text + ' ' + d.question) CONTAINS word)
RETURN i.text AS issue, i.direction AS direction, i.certainty AS certainty, i.answer AS answer,
  COLLECT {
    MATCH (i)<-[:BEARS_ON]-(f:MootFinding {status: 'stands'})-[:SUPPORTED_BY]->(e:MootEvidence)
    RETURN DISTINCT coalesce(f.study, e.source) AS source ORDER BY source
  } AS sources,
  d.question AS question, d.id AS debate
ORDER BY d.closed DESC, i.id LIMIT 1000
