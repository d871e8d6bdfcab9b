UNWIND $rows AS row
MATCH (s:MootSentence {id: row.id})
CALL db.create.setNodeVectorProperty(s, 'second_embedding', row.embedding)
