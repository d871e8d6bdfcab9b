// A stop also leaves the queue, in the same transaction, so that no worker takes it up again.
MATCH (log:MootLog {id: $debate})
FOREACH (_ IN CASE $action WHEN 'stop' THEN [1] ELSE [] END | REMOVE log.queued)
MERGE (log)-[:INBOX]->(request:MootRequest {id: $id})
  ON CREATE SET request:Request, request.action = $action, request.made = timestamp()
