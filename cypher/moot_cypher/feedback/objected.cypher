// The newest versions that heard an objection.
MATCH (log:Log) WHERE log.key STARTS WITH 'objection/'
MATCH (d:Debate {id: log.id}) WHERE d.collection = $collection AND d.closed IS NOT NULL
  AND NOT EXISTS { (:Log {key: 'objection/' + d.id, status: 'complete'}) }
RETURN d.id AS id, d.question AS question ORDER BY d.closed DESC LIMIT $limit
