MATCH (:Log {id: $debate})-[:INBOX]->(request:Request {id: $id})
DETACH DELETE request
