MATCH (d:Document {id: $document})
UNWIND $rows AS row
MERGE (s:Sentence {id: row.sentence.id})
SET s += row.sentence
MERGE (d)-[:HAS_SENTENCE]->(s)
WITH s, row
CALL db.create.setNodeVectorProperty(s, 'embedding', row.embedding)
