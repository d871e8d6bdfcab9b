// Each sentence of a memo with its quotes. $id is a debate's id, or its start.
MATCH (d:MootDebate)-[:STATES]->(s:MootMemoSentence) WHERE d.id STARTS WITH $id
MATCH (s)-[:CITES]->(:MootFinding|MootClaim)-[:SUPPORTED_BY]->(e:MootEvidence)
WITH DISTINCT s, e
RETURN s.id AS sentence, s.text AS text, s.inference AS inference, e.text AS quote,
  e.source AS source, e.page AS page, e.locator AS locator, e.fingerprint AS fingerprint
ORDER BY s.debate, s.position, e.source, e.start
