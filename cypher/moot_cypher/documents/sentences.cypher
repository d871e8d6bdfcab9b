UNWIND $ids AS id
MATCH (:MootDocument {id: id})-[:HAS_SENTENCE]->(s:MootSentence)
RETURN s.id AS id, s.text AS text
