MATCH (log:Log {id: $debate})
MERGE (log)-[:INBOX]->(request:Request {id: $id})
  ON CREATE SET request.action = $action, request.made = timestamp()
