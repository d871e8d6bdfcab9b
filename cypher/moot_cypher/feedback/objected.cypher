// The newest versions that heard an objection.
MATCH (log:MootLog) WHERE log.key STARTS WITH 'objection/' OR log.key STARTS WITH 'anew-objection/'
MATCH (d:MootDebate {id: log.id}) WHERE d.collection = $collection AND d.closed IS NOT NULL
  AND NOT EXISTS { (:MootLog {key: 'objection/' + d.id, status: 'complete'}) }
RETURN d.id AS id, d.question AS question ORDER BY d.closed DESC LIMIT $limit
