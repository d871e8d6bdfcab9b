MATCH (:MootLog {id: $debate})-[:INBOX]->(request:MootRequest {id: $id})
DETACH DELETE request
