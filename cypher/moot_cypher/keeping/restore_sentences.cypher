UNWIND $rows AS row
MATCH (d:MootDocument {id: split(row.record.id, ':')[0]})
WHERE d.restoring IS NOT NULL OR d:Snapshot
MERGE (s:MootSentence {id: row.record.id})
SET s:Sentence, s += row.record
MERGE (d)-[:HAS_SENTENCE]->(s)
WITH s, row WHERE row.vector IS NOT NULL
CALL db.create.setNodeVectorProperty(s, 'embedding', row.vector)
