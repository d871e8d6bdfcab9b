UNWIND $rows AS row
MATCH (s:Sentence {id: row.id})
CALL db.create.setNodeVectorProperty(s, 'second_embedding', row.embedding)
