MATCH (log:MootLog {id: $debate})
MERGE (log)-[:INBOX]->(request:MootRequest {id: $id})
  ON CREATE SET request:Request, request.action = $action, request.made = timestamp()
