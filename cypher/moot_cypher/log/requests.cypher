MATCH (:Log {id: $debate})-[:INBOX]->(request:Request)
RETURN request.id AS id, request.action AS action
ORDER BY request.made
