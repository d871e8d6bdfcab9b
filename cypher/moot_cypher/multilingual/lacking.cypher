UNWIND $ids AS id
MATCH (d:MootDocument {id: id}) WHERE d.stored > 0 AND d.second_title_embedding IS NULL
RETURN d.id AS id, d.title AS title, d.stored AS stored
