// The last step for these documents: a title's vector says that the sentences have theirs.
UNWIND $rows AS row
MATCH (d:MootDocument {id: row.id}) WHERE d.stored > 0
CALL db.create.setNodeVectorProperty(d, 'second_title_embedding', row.embedding)
