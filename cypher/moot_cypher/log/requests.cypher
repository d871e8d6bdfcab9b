MATCH (:MootLog {id: $debate})-[:INBOX]->(request:MootRequest)
RETURN request.id AS id, request.action AS action
ORDER BY request.made
